/** The look of the margin marks and of the card with the comments. Blue, like the tint in content.css. */
export const COMMENT_STYLE = `
.margin, .spotlight { width: 0; height: 0; overflow: visible; pointer-events: none; }
.margin { position: absolute; }

.mark {
  position: absolute;
  box-sizing: border-box;
  height: 24px;
  margin: 0;
  padding: 0;
  border: 1px solid light-dark(#9dbfec, #4b75ab);
  border-radius: 9px 9px 2px 9px;
  background: light-dark(#edf4fd, #1d2f47);
  color: light-dark(#17539f, #b5d5ff);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
  line-height: 1;
  white-space: nowrap;
  pointer-events: auto;
}
[data-text]::before { content: attr(data-text); }
.mark[data-side="right"] { border-radius: 9px 9px 9px 2px; }
.mark:hover, .mark[aria-expanded="true"] {
  background: light-dark(#1a5fb8, #8fc1ff);
  color: light-dark(#ffffff, #0d1d33);
}
.mark:focus-visible { outline-color: light-dark(#1a5fb8, #8fc1ff); outline-offset: 1px; }
.mark[data-shape="narrow"] { border-radius: 4px; font-size: 10px; letter-spacing: -0.5px; overflow: clip; }
.mark[data-shape="sliver"] { border-radius: 3px; background: light-dark(#1f6fd6, #8fc1ff); }
.mark[data-shape="sliver"]::before { content: none; }
/* Still within reach of the keyboard, and adding nothing to the page's height. */
.mark.mark[data-shape="away"] { position: fixed; inset: 0 auto auto 0 !important; opacity: 0; pointer-events: none; }

.spotlight div { position: fixed; border-radius: 3px; forced-color-adjust: none; }
.wash div { background: rgb(47 128 237 / 16%); }
.ring div { outline: 2px solid #3d86e6; outline-offset: 4px; }

.card.comments {
  width: 360px;
  max-width: calc(100vw - 32px);
  padding: 0 14px;
  overflow: hidden auto;
  overscroll-behavior: contain;
  scrollbar-width: thin;
  user-select: text;
}
.comments h2 { margin: 12px 0 8px; color: var(--ink-muted); font: inherit; }
.comments strong { color: var(--ink); font-weight: 600; }
.subject { display: block; overflow: hidden; font-style: italic; text-overflow: ellipsis; white-space: nowrap; }
.comments ul { margin: 0; padding: 0; list-style: none; }
.reaction { padding: 8px 0 10px; border-top: 1px solid var(--line); }
.byline { display: flex; flex-wrap: wrap; align-items: center; gap: 0 8px; min-height: 24px; font-size: 12px; }
.author { font-size: 13px; font-weight: 600; }
.kind { color: var(--ink-muted); font-style: italic; }
.kind.quoted {
  padding: 0 6px;
  border: 1px solid light-dark(#9dbfec, #4b75ab);
  border-radius: 9px;
  color: light-dark(#17539f, #b5d5ff);
  font-style: normal;
}
.go-to { margin: 0 -8px 0 auto; padding-block: 3px; font-weight: 500; }
.said { margin: 4px 0 0; color: var(--ink); line-height: 1.5; }
blockquote.said { padding-inline-start: 8px; border-inline-start: 2px solid var(--line); color: var(--ink-muted); }
.whole summary { margin-top: 4px; color: var(--accent); font-size: 12px; cursor: pointer; }
.reaction:has(.whole[open]) > .said { display: none; }
.said mark { border-radius: 2px; background: light-dark(#dfecfd, #29436a); color: var(--ink); }

.card.way-back { inset: auto 0 24px; margin-inline: auto; }
.way-back button + button { color: var(--ink-muted); font-weight: 400; }

@media (forced-colors: active) {
  .mark { border-color: ButtonText; }
  .wash div { background: none; outline: 1px solid Highlight; }
  .ring div { outline-color: Highlight; }
}
`;
