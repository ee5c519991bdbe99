/** Brings text near the middle of the window, through any boxes that scroll around it, up and down or sideways. */
import { drawnParent } from "../../model/elements";
import { boundsOf, rectsOf } from "../../model/frame";
import { elementOf } from "../../paint";
import type { Pace } from "../../source";

/** Under `content-visibility` the text around gets its true height only as it comes near, a frame at a time. */
const SETTLING_FRAMES = 8;
const SCROLLS = /auto|scroll/;

/** The page sees where it is scrolled to. It stops at steps of this share of the window, never at the very line. */
const STEP = 1 / 3;

let settling = 0;

export function reveal(range: Range | undefined, pace: Pace = "smooth"): void {
  cancelAnimationFrame(settling);
  if (!range) return;
  const around: Element[] = [];
  for (let box = elementOf(range); box && box !== document.documentElement; box = drawnParent(box)) {
    around.push(box);
  }
  const scrollers = around.filter((box) => box !== box.ownerDocument.scrollingElement && scrolls(box));
  const isLazy = around.some((box) => getComputedStyle(box).contentVisibility === "auto");
  // Each step measures where the last one left the text, so only a single step can be animated.
  const isOneStep = scrollers.length === 0 && !isLazy;
  const behavior = isOneStep && !matchMedia("(prefers-reduced-motion: reduce)").matches ? pace : "instant";
  const scroll = (framesLeft: number) => {
    for (const box of scrollers) {
      const { x, y } = boundsOf(box);
      const view = (box as Partial<HTMLIFrameElement>).contentWindow;
      (view ?? box).scrollBy({
        ...way(range, new DOMRect(x, y, box.clientWidth, box.clientHeight), view?.scrollY ?? box.scrollTop),
        behavior,
      });
    }
    scrollBy({ ...way(range, new DOMRect(0, 0, innerWidth, innerHeight), scrollY), behavior });
    if (framesLeft > 0) settling = requestAnimationFrame(() => scroll(framesLeft - 1));
  };
  scroll(isLazy ? SETTLING_FRAMES : 0);
}

function scrolls(box: Element): boolean {
  if ("contentWindow" in box) return true;
  const { overflowX, overflowY } = getComputedStyle(box);
  const isTall = box.scrollHeight > box.clientHeight + 1 && SCROLLS.test(overflowY);
  return isTall || (box.scrollWidth > box.clientWidth + 1 && SCROLLS.test(overflowX));
}

/** How far to scroll. Sideways only for text that does not show, and by its first line: it may span two columns. */
function way(range: Range, frame: DOMRect, scrolled: number): ScrollToOptions {
  const whole = boundsOf(range);
  const first = rectsOf(range)[0] ?? whole;
  const exact = first.top - frame.top - Math.max(frame.height / 4, (frame.height - whole.height) / 2);
  const step = Math.max(1, STEP * frame.height);
  const top = Math.round((scrolled + exact) / step) * step - scrolled;
  const { left, right } = whole.width <= frame.width ? whole : first;
  const shows = left >= frame.left && right <= frame.right;
  return { top, left: shows ? 0 : (left + right - frame.left - frame.right) / 2 };
}
