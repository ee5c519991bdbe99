/** The overlay's CSS, modelled on ui/theme.css. Sizes are in pixels, since the page controls the rem. */
export const OVERLAY_STYLE = `
/* An important rule from inside a shadow root beats every rule of the page's. */
:host { all: initial !important; display: contents !important; }
:host::before, :host::after { content: none !important; }

[popover] {
  color-scheme: light dark;
  --surface: light-dark(#ffffff, #242629);
  --sunken: light-dark(#f1ede4, #2e3034);
  --line: light-dark(#d5cfc0, #4a4e55);
  --ink: light-dark(#22252a, #ebe9e4);
  --ink-muted: light-dark(#5f6269, #a9abaf);
  --accent: light-dark(#1f5a5e, #86cdc9);
  --on-accent: light-dark(#ffffff, #10282a);

  box-sizing: border-box;
  inset: 0 auto auto 0;
  margin: 0;
  padding: 0;
  border: 0;
  background: none;
  color: var(--ink);
  font: 13px/1.4 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
  direction: ltr;
}

/* A backdrop covers the window, and framed sign-in and payment buttons refuse clicks while they are covered. */
::backdrop { display: none; }

.private { width: 100%; height: 100%; pointer-events: none; }
.lens { mix-blend-mode: color-burn; }
.lens.on-dark { mix-blend-mode: color-dodge; }
.keyboard-sink { position: absolute; width: 1px; height: 1px; border: 0; opacity: 0; }

.card {
  width: max-content;
  max-width: min(340px, 100vw - 16px);
  padding: 4px;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--surface);
  box-shadow: 0 4px 16px rgb(0 0 0 / 18%);
  overflow-wrap: anywhere;
  user-select: none;
}

p { margin: 4px 8px; color: var(--ink-muted); }

button {
  margin-right: 2px;
  padding: 4px 8px;
  border: 1px solid transparent;
  border-radius: 6px;
  background: none;
  color: var(--accent);
  font: inherit;
  font-weight: 600;
  cursor: pointer;
}
button:hover { background: var(--sunken); }
button[aria-pressed="true"] { background: var(--accent); color: var(--on-accent); }
:focus-visible { outline: 2px solid var(--accent); }

.gaze { width: 100vw; height: 100vh; overflow: clip; pointer-events: none; }
.gaze > div {
  width: 28px;
  height: 28px;
  margin: -16px;
  border: 2px solid rgb(31 90 94 / 70%);
  border-radius: 50%;
  background: rgb(134 205 201 / 30%);
  box-shadow: 0 0 0 1px rgb(255 255 255 / 60%);
  opacity: 0;
  transition: translate 0.15s linear, opacity 0.3s;
}
.gaze > .seen { opacity: 1; }

@media print { [popover] { display: none !important; } }
`;
