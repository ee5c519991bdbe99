/** Finds a slot for a margin mark beside a spot, where it covers nothing. It only measures the layout. */
import { drawnParent } from "../model/elements";
import { boundsOf, originOf, rectsOf } from "../model/frame";
import { elementOf, hasLightText } from "../paint";
import type { Cover } from "../model/cover";
import { isOverlay } from "./overlay";

export const MARK_HEIGHT = 24;
/** Widths and distances from the text in pixels, best first. A sliver has no room for its number. */
const SHAPES = [
  { name: "full", width: 28, gap: 10 },
  { name: "narrow", width: 14, gap: 1 },
  { name: "sliver", width: 5, gap: 2 },
] as const;
/** Elements that draw in their indent (bullets, borders), so a mark must stand outside them. */
const INDENTING = /^(?:li|ul|ol|dd|dl|blockquote|td|th|tr|tbody|table)$/;
const CONTENT = "img, video, canvas, iframe, svg, svg *, a, button, input, select, textarea";

/** The facts about a spot's layout that do not change while the page scrolls. */
export interface Anchor {
  ranges: Range[];
  element: Element;
  /** The element and its ancestors, innermost first. */
  ancestors: Element[];
  column: Element;
  /** Pixels from the column's left and right edges to its text. */
  padding: [number, number];
  clippers: Element[];
  isRightToLeft: boolean;
  isOnDark: boolean;
}

export interface Slot {
  shape: (typeof SHAPES)[number]["name"];
  side: "left" | "right";
  box: DOMRect;
}

export function anchorOf(ranges: Range[]): Anchor | undefined {
  const element = ranges[0] && elementOf(ranges[0]);
  if (!element) return undefined;
  const ancestors: Element[] = [];
  for (let box: Element | null = element; box; box = drawnParent(box)) ancestors.push(box);
  let column =
    ancestors.find((box) => !/^(?:inline|contents)/.test(getComputedStyle(box).display)) ?? element;
  const { direction, paddingLeft, paddingRight } = getComputedStyle(column);
  let padding: Anchor["padding"] = [parseFloat(paddingLeft), parseFloat(paddingRight)];
  for (const box of ancestors.slice(ancestors.indexOf(column))) {
    if (INDENTING.test(box.localName)) [column, padding] = [box, [0, 0]];
    else if (box !== column) break;
  }
  // The body's overflow propagates to the viewport, unless the root element sets its own.
  const clips = (box: Element) => getComputedStyle(box).overflowY !== "visible";
  const clippers = ancestors.filter(
    (box) =>
      box !== box.ownerDocument.documentElement &&
      (box !== box.ownerDocument.body || clips(box.ownerDocument.documentElement)) &&
      clips(box),
  );
  const isRightToLeft = direction === "rtl";
  return {
    ranges,
    element,
    ancestors,
    column,
    padding,
    clippers,
    isRightToLeft,
    isOnDark: hasLightText(element),
  };
}

export function linesOf({ ranges }: Anchor): DOMRect[] {
  return ranges.flatMap(rectsOf).filter(({ width }) => width > 0);
}

/**
 * The slot beside the spot's first line, preferably on the side where lines start. Undefined while that line
 * is hidden, or if neither margin has room.
 */
export function slotFor(anchor: Anchor, line: DOMRect, cover: Cover): Slot | undefined {
  const middle = line.top + line.height / 2;
  const top = middle - MARK_HEIGHT / 2;
  for (const clipper of anchor.clippers) {
    const box = boundsOf(clipper);
    if (middle < box.top || middle > box.bottom) return undefined;
  }
  // Hit tests work only inside the viewport, so an off-screen mark is checked once it scrolls into view.
  const isOnScreen = middle >= 0 && middle < innerHeight;
  if (isOnScreen && !cover.shows(anchor.element, line.left + line.width / 2, middle)) return undefined;

  const column = boundsOf(anchor.column);
  const [left, right] = [column.left + anchor.padding[0], column.right - anchor.padding[1]];
  const windowWidth = visualViewport ? visualViewport.width * visualViewport.scale : innerWidth;
  for (const { name, width, gap } of SHAPES) {
    const sides = [Math.min(left, line.left) - gap - width, Math.max(right, line.right) + gap];
    for (const x of anchor.isRightToLeft ? sides.reverse() : sides) {
      const box = new DOMRect(x, top, width, MARK_HEIGHT);
      if (x >= 0 && box.right <= windowWidth && (!isOnScreen || isFree(box, anchor, cover)))
        return { shape: name, side: x < left ? "left" : "right", box };
    }
  }
  return undefined;
}

function isFree(
  { left, right, top, bottom }: DOMRect,
  { element, ancestors }: Anchor,
  cover: Cover,
): boolean {
  const root = element.getRootNode() as Document | ShadowRoot;
  // Our marks are in the top layer, so they would cover the page's dialogs and drawers unless we avoid those.
  const floats = (box: Element | null): boolean =>
    box !== null &&
    !ancestors.includes(box) &&
    (getComputedStyle(box).position === "fixed" || floats(drawnParent(box)));
  const origin = originOf(element);
  const isFreeAt = (x: number, y: number) => {
    const hit = root.elementsFromPoint(x - origin.x, y - origin.y).find((each) => !isOverlay(each));
    if (!hit || ancestors.includes(hit)) return true;
    return (
      !(floats(hit) && cover.hides(element, hit)) &&
      !hit.matches(CONTENT) &&
      ![...hit.childNodes].some((node) => node instanceof Text && node.data.trim())
    );
  };
  return [left, right - 1].every((x) => isFreeAt(x, top + 4) && isFreeAt(x, bottom - 4));
}
