/** Keeps revealed text in place while the layout moves it, as when pictures without a stated size load above it. */
import { onWindow } from "../../model/frame";

/** The layout has settled when the text has not moved for this long, and no picture is loading. */
const QUIET_MS = 2000;
const LONGEST_HOLD_MS = 20_000;
const USER_EVENTS = ["wheel", "touchstart", "pointerdown", "keydown"];

export interface Held {
  /** In the window's coordinates. Undefined once the text has left the page. */
  top(): number | undefined;
  /** How far the window and the boxes around the text are scrolled, together. */
  scrolled(): number;
  hasArrived(): boolean;
  scroll(hasArrived: boolean): void;
}

/** Keeps the text in place until the layout settles, the user does anything, or the signal fires. */
export function holdInPlace(held: Held, signal: AbortSignal): void {
  const life = new AbortController();
  const end = () => life.abort();
  signal.addEventListener("abort", end);
  for (const type of USER_EVENTS) onWindow(type, end, { signal: life.signal, capture: true, passive: true });
  const measure = () => ({ inPage: (held.top() ?? NaN) + held.scrolled(), scrolled: held.scrolled() });
  const started = performance.now();
  let [last, movedAt, hasArrived] = [measure(), started, held.hasArrived()];

  const check = (time: number) => {
    if (life.signal.aborted) return;
    const now = measure();
    if (Number.isNaN(now.inPage) || time - started > LONGEST_HOLD_MS) return end();
    if (Math.abs(now.inPage - last.inPage) > 1) {
      held.scroll(hasArrived);
      movedAt = time;
    } else if (hasArrived && Math.abs(now.scrolled - last.scrolled) > 2) {
      return end(); // scrolled by other means, such as the scroll bar or a search
    } else if (time - movedAt > QUIET_MS) {
      if (![...document.images].some(isLoading)) return end();
      movedAt = time;
    }
    hasArrived ||= held.hasArrived();
    last = measure();
    requestAnimationFrame(check);
  };
  requestAnimationFrame(check);
}

/**
 * Whether the image is being fetched. A lazy one far from the window is incomplete, but not yet requested.
 */
function isLoading(image: HTMLImageElement): boolean {
  if (image.complete) return false;
  return image.loading !== "lazy" || Math.abs(image.getBoundingClientRect().top) < 3 * innerHeight;
}
