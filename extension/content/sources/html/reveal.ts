/** Brings text near the middle of the window, through any boxes that scroll around it, up and down or sideways. */
import { drawnParent } from "../../model/elements";
import { boundsOf, rectsOf } from "../../model/frame";
import { elementOf } from "../../paint";
import type { Pace } from "../../source";
import { foldsAway, restoreWhenLeft } from "./folds";
import { holdInPlace } from "./hold";

const SCROLLS = /auto|scroll/;

/** The page sees where it is scrolled to. It stops at steps of this share of the window, never at the very line. */
const STEP = 1 / 3;

/** Ends what the last call left running. */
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
  // No script can scroll a box with `overflow: clip`. Its lower edge is where its "Read more" is.
  const shut = folds.findLast((box) => getComputedStyle(box).overflowY === "clip");
  const scrollers = around
    .slice(shut ? around.indexOf(shut) + 1 : 0)
    .filter((box) => box !== box.ownerDocument.scrollingElement && (scrolls(box) || folds.includes(box)));
  const place = () => (shut ? lowerEdgeOf(shut) : placeOf(range));
  const isLazy = around.some((box) => getComputedStyle(box).contentVisibility === "auto");
  // Each step measures where the last one left the text, so only a single step can be animated.
  const isOneStep = scrollers.length === 0 && !isLazy;
  const behavior = isOneStep && !matchMedia("(prefers-reduced-motion: reduce)").matches ? pace : "instant";
  const wayInWindow = () => way(place(), new DOMRect(0, 0, innerWidth, innerHeight), scrollY);
  const scroll = (behavior: Pace) => {
    for (const box of scrollers) {
      const { x, y } = boundsOf(box);
      const frame = new DOMRect(x, y, box.clientWidth, box.clientHeight);
      (viewOf(box) ?? box).scrollBy({ ...way(place(), frame, scrollTopOf(box)), behavior });
    }
    scrollBy({ ...wayInWindow(), behavior });
  };
  restoreWhenLeft(folds, () => place().first, signal);
  scroll(behavior);
  holdInPlace(
    {
      top: () => (range.collapsed ? undefined : place().first.top),
      scrolled: () => scrollers.reduce((sum, box) => sum + scrollTopOf(box), scrollY),
      hasArrived: () => behavior === "instant" || Math.abs(wayInWindow().top ?? 0) <= 1,
      scroll: (hasArrived) => scroll(hasArrived ? "instant" : behavior),
    },
    signal,
  );
}

/** In the window's coordinates: all of the text, and its first line. */
interface Place {
  whole: DOMRect;
  first: DOMRect;
}

function placeOf(range: Range): Place {
  const whole = boundsOf(range);
  return { whole, first: rectsOf(range)[0] ?? whole };
}

function lowerEdgeOf(box: Element): Place {
  const { left, bottom } = boundsOf(box);
  const edge = new DOMRect(left, bottom, 0, 0);
  return { whole: edge, first: edge };
}

const viewOf = (box: Element) => (box as Partial<HTMLIFrameElement>).contentWindow;
const scrollTopOf = (box: Element) => viewOf(box)?.scrollY ?? box.scrollTop;

function scrolls(box: Element): boolean {
  if ("contentWindow" in box) return true;
  const { overflowX, overflowY } = getComputedStyle(box);
  const isTall = box.scrollHeight > box.clientHeight + 1 && SCROLLS.test(overflowY);
  return isTall || (box.scrollWidth > box.clientWidth + 1 && SCROLLS.test(overflowX));
}

/** How far to scroll. Sideways only for text that does not show, and by its first line: it may span two columns. */
function way({ whole, first }: Place, frame: DOMRect, scrolled: number): ScrollToOptions {
  const exact = first.top - frame.top - Math.max(frame.height / 4, (frame.height - whole.height) / 2);
  const step = Math.max(1, STEP * frame.height);
  const top = Math.round((scrolled + exact) / step) * step - scrolled;
  const { left, right } = whole.width <= frame.width ? whole : first;
  const shows = left >= frame.left && right <= frame.right;
  return { top, left: shows ? 0 : (left + right - frame.left - frame.right) / 2 };
}
