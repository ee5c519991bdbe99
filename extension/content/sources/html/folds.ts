/** A "Read more" fold: a box cut short by `overflow`. Scrolling inside it shows its text. */
import { boundsOf, onWindow } from "../../model/frame";

/** In CSS pixels. Letters may reach a little beyond a box that cuts nothing off. */
const OVERHANG = 4;

export function foldsAway(box: Element, range: Range): boolean {
  const { body, documentElement } = box.ownerDocument;
  // Their overflow passes to the window.
  if (box === body || box === documentElement || "contentWindow" in box) return false;
  if (!/hidden|clip/.test(getComputedStyle(box).overflowY)) return false;
  const isCut = box.scrollHeight > box.clientHeight + OVERHANG;
  return isCut && boundsOf(range).bottom > boundsOf(box).bottom + OVERHANG;
}

/**
 * Gives folds with `overflow: clip`, which cannot be scrolled, the identical-looking `hidden` until the
 * signal.
 */
export function unlock(folds: readonly Element[], signal: AbortSignal): void {
  for (const fold of folds) {
    if (getComputedStyle(fold).overflowY !== "clip") continue;
    // An animation changes the style and leaves the page's DOM as it is.
    const held = fold.animate({ overflowY: ["hidden", "hidden"] }, { fill: "both" });
    signal.addEventListener("abort", () => held.cancel());
  }
}

/**
 * Scrolls the folds back, which the user cannot do, once the text has left the window or the signal fires.
 */
export function restoreWhenLeft(folds: readonly Element[], bounds: () => DOMRect, signal: AbortSignal): void {
  if (folds.length === 0) return;
  const before = new Map(folds.map((fold) => [fold, fold.scrollTop]));
  const restore = () => {
    for (const [fold, top] of before) fold.scrollTo({ top, behavior: "instant" });
    before.clear();
  };
  const restoreIfLeft = () => {
    const { top, bottom } = bounds();
    if (bottom < 0 || top > innerHeight) restore();
  };
  signal.addEventListener("abort", restore);
  onWindow("scrollend", restoreIfLeft, { signal, capture: true, passive: true });
}
