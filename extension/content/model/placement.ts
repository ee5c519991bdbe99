/** Whether an element can be seen at all, and whether it is near the part of the page that is on screen. */

/** "hidden" is anything that scrolling would not show. "far" is over a window's height out of view. */
export type Placement = "hidden" | "far" | "near";

/** In CSS pixels. An element no larger than this counts as hidden. */
const SMALLEST = 2;

type Extent = [from: number, to: number];

const overlap = ([a, b]: Extent, [c, d]: Extent): Extent => [Math.max(a, c), Math.min(b, d)];
const isSeen = ([from, to]: Extent) => to - from > SMALLEST;

export function placementOf(element: Element): Placement {
  const { defaultView: view, body, documentElement } = element.ownerDocument;
  if (!view || !element.checkVisibility({ visibilityProperty: true })) return "hidden";
  const box = element.getBoundingClientRect();
  let across: Extent = [box.left, box.right];
  let down: Extent = [box.top, box.bottom];
  let { position } = view.getComputedStyle(element);
  // The element's own opacity is ignored: one-time-code fields are often transparent, over drawn boxes.
  for (let parent = parentOf(element); parent && parent !== body; parent = parentOf(parent)) {
    const style = view.getComputedStyle(parent);
    if (style.opacity === "0") return "hidden";
    if (!isContainingBlock(style, position)) continue;
    position = style.position;
    if (parent === documentElement) break;
    const { left, right, top, bottom } = parent.getBoundingClientRect();
    across = clip(across, [left, right], style.overflowX);
    down = clip(down, [top, bottom], style.overflowY);
  }
  const { innerWidth, innerHeight, scrollX, scrollY } = view;
  const page = (body ?? documentElement).getBoundingClientRect();
  const isFixed = position === "fixed";
  const width: Extent = [Math.min(page.left, -scrollX, 0), Math.max(page.right, innerWidth)];
  if (!isSeen(overlap(across, isFixed ? [0, innerWidth] : width))) return "hidden";
  const height: Extent = [-scrollY - (body?.scrollTop ?? 0), Infinity];
  if (!isSeen(overlap(down, isFixed ? [0, innerHeight] : height))) return "hidden";
  return box.bottom > -innerHeight && box.top < 2 * innerHeight ? "near" : "far";
}

function parentOf(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

/** Only a containing block, in the sense of CSS, clips a descendant that has this `position`. */
function isContainingBlock(style: CSSStyleDeclaration, position: string): boolean {
  if (style.display === "contents") return false;
  if (style.transform !== "none" || style.translate !== "none") return true;
  return position === "absolute" ? style.position !== "static" : position !== "fixed";
}

/** Where an extent can show inside its container. Scrolling the container can bring it anywhere in it. */
function clip(extent: Extent, container: Extent, overflow: string): Extent {
  if (overflow === "visible" || !isSeen(extent)) return extent;
  return overflow === "auto" || overflow === "scroll" ? container : overlap(extent, container);
}
