/** Brings text near the middle of the window, through any boxes that scroll around it, up and down or sideways. */
import { drawnParent } from "../../model/elements";
import { boundsOf, rectsOf } from "../../model/frame";
import { elementOf } from "../../paint";
import type { Pace } from "../../source";
import { foldsAway, restoreWhenLeft, unlock } from "./folds";
import { holdInPlace } from "./hold";
import { landmarkOf } from "./landmark";

const SCROLLS = /auto|scroll/;

/** Shares of the window. All text in one band scrolls to the same place, with the band's top at LANDING. */
const BAND = 1 / 3;
const LANDING = 1 / 4;

/** Aborts what the previous `reveal` left running. */
let life: AbortController | undefined;

export function reveal(range: Range | undefined, pace: Pace = "smooth"): void {
  life?.abort();
  if (!range) return;
  const { signal } = (life = new AbortController());
  const around: Element[] = [];
  for (let box = elementOf(range); box && box !== document.documentElement; box = drawnParent(box)) {
    around.push(box);
  }
  const folds = around.filter((box) => foldsAway(box, range));
  unlock(folds, signal);
  const scrollers = around.filter(
    (box) => box !== box.ownerDocument.scrollingElement && (scrolls(box) || folds.includes(box)),
  );
  const scrolled = () => scrollers.reduce((sum, box) => sum + scrollTopOf(box), scrollY);
  const tall = scrollers.filter((box) => viewOf(box) ?? box.scrollHeight > box.clientHeight + 1);
  const band = Math.max(1, BAND * Math.min(innerHeight, ...tall.map((box) => box.clientHeight)));
  const start = scrolled();
  const landmark = landmarkOf(range, tall[0] ?? document, (top) => Math.floor((top + start) / band));
  const top = () => firstLineOf(landmark).top;

  const isLazy = around.some((box) => getComputedStyle(box).contentVisibility === "auto");
  // Each step measures where the last one left the text, so only a single step can be animated.
  const isOneStep = scrollers.length === 0 && !isLazy;
  const behavior = isOneStep && !matchMedia("(prefers-reduced-motion: reduce)").matches ? pace : "instant";
  const wayDown = (frame: DOMRect) => top() - frame.top - LANDING * frame.height;
  const scroll = (behavior: Pace, across?: (frame: DOMRect, scrolled: number) => number) => {
    const way = (frame: DOMRect, left: number) => ({
      top: wayDown(frame),
      left: across?.(frame, left) ?? 0,
      behavior,
    });
    for (const box of scrollers)
      (viewOf(box) ?? box).scrollBy(way(frameOf(box), viewOf(box)?.scrollX ?? box.scrollLeft));
    scrollBy(way(windowFrame(), scrollX));
  };
  restoreWhenLeft(folds, () => new DOMRect(0, top(), 0, band), signal);
  scroll(behavior, (frame, left) => wayAcross(range, frame, left));
  holdInPlace(
    {
      top: () => (landmark.collapsed ? undefined : top()),
      scrolled,
      hasArrived: () => behavior === "instant" || Math.abs(wayDown(windowFrame())) <= 1,
      scroll: (hasArrived) => scroll(hasArrived ? "instant" : behavior),
    },
    signal,
  );
}

const firstLineOf = (range: Range) => rectsOf(range)[0] ?? boundsOf(range);
const windowFrame = () => new DOMRect(0, 0, innerWidth, innerHeight);

function frameOf(box: Element): DOMRect {
  const { x, y } = boundsOf(box);
  return new DOMRect(x, y, box.clientWidth, box.clientHeight);
}

const viewOf = (box: Element) => (box as Partial<HTMLIFrameElement>).contentWindow;
const scrollTopOf = (box: Element) => viewOf(box)?.scrollY ?? box.scrollTop;

function scrolls(box: Element): boolean {
  if ("contentWindow" in box) return true;
  const { overflowX, overflowY } = getComputedStyle(box);
  const isTall = box.scrollHeight > box.clientHeight + 1 && SCROLLS.test(overflowY);
  return isTall || (box.scrollWidth > box.clientWidth + 1 && SCROLLS.test(overflowX));
}

/**
 * Pixels to scroll sideways to centre the range, rounded to a band; 0 if it already shows. A range wider than
 * the frame may span two columns, so its first line is used.
 */
function wayAcross(range: Range, frame: DOMRect, scrolled: number): number {
  const whole = boundsOf(range);
  const { left, right } = whole.width <= frame.width ? whole : firstLineOf(range);
  const shows = left >= frame.left && right <= frame.right;
  if (shows) return 0;
  const [exact, step] = [(left + right - frame.left - frame.right) / 2, Math.max(1, BAND * frame.width)];
  return Math.round((scrolled + exact) / step) * step - scrolled;
}
