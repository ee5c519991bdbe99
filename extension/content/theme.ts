/** Notices a page turning dark or light, which changes no text and so causes no rescan. */
import { Timer } from "./scheduling/timer";

/** Delay before the theme is checked, long enough for the usual fade between themes. */
const FADE_MS = 400;

/** Calls `changed` when `isDark` changes. It checks after anything that may switch a theme. */
export function watchTheme(isDark: () => boolean, changed: () => void, signal: AbortSignal): void {
  let wasDark = isDark();
  const check = new Timer(() => {
    if (wasDark === (wasDark = isDark())) return;
    changed();
  }, signal);
  const suspect = () => check.ensure(FADE_MS);
  const switches = new MutationObserver(suspect);
  for (const root of [document.documentElement, document.body]) {
    if (root) switches.observe(root, { attributes: true });
  }
  // Dark Reader and its like add a style sheet.
  if (document.head) switches.observe(document.head, { childList: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", suspect, { signal });
  const listening = { signal, capture: true, passive: true };
  addEventListener("click", suspect, listening);
  addEventListener("transitionend", ({ propertyName }) => propertyName === "color" && suspect(), listening);
  signal.addEventListener("abort", () => switches.disconnect());
}
