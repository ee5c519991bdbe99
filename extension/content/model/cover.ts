/** Whether text is visible at a point, or clipped or covered. A `Cover` caches layout, so make one per snapshot. */
import { drawnParent } from "./elements";
import { boundsOf, frameOf, originOf } from "./frame";

export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const OPAQUE_TAG = /^(?:img|video|canvas|iframe|embed|object|dialog)$/;
/** The least opacity, from 0 to 1, at which an element hides the text under it. */
const FAINTEST_COVER = 0.3;

export class Cover {
  private readonly areas = new Map<Element, Area>();
  private readonly opaque = new Map<Element, boolean>();

  /** The part of the viewport that the element's scrolling and clipping ancestors leave to it. */
  areaOf(element: Element | null): Area {
    if (!element || element === document.documentElement) {
      return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    }
    let area = this.areas.get(element);
    if (!area) {
      const style = getComputedStyle(element);
      area = { ...this.areaOf(style.position === "fixed" ? frameOf(element) : drawnParent(element)) };
      // The overflow of the root and the body passes to the viewport.
      const { body, documentElement } = element.ownerDocument;
      const isFrame = "contentWindow" in element;
      const clips = style.overflow !== "visible" && element !== body && element !== documentElement;
      if (isFrame || (clips && element.clientHeight > 0)) {
        const { left, top, right, bottom } = boundsOf(element);
        if (isFrame || style.overflowX !== "visible") {
          area.left = Math.max(area.left, left);
          area.right = Math.min(area.right, right);
        }
        if (isFrame || style.overflowY !== "visible") {
          area.top = Math.max(area.top, top);
          area.bottom = Math.min(area.bottom, bottom);
        }
      }
      this.areas.set(element, area);
    }
    return area;
  }

  /** Whether the element's text shows at this point: inside its area, and under no header or dialog. */
  shows(element: Element, x: number, y: number): boolean {
    const { left, top, right, bottom } = this.areaOf(element);
    if (x < left || x >= right || y < top || y >= bottom) return false;
    const [frame, origin] = [frameOf(element), originOf(element)];
    if (frame && !this.shows(frame, x, y)) return false;
    const hit = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x - origin.x, y - origin.y);
    return element.contains(hit) || !this.hides(element, hit);
  }

  /** Whether `hit`, the topmost element at a point, or an ancestor that it does not share with `element`, is opaque. */
  hides(element: Element, hit: Element | null): boolean {
    for (let above = hit; above && !above.contains(element); above = drawnParent(above)) {
      if (this.isOpaque(above)) return true;
    }
    return false;
  }

  private isOpaque(element: Element): boolean {
    let opaque = this.opaque.get(element);
    if (opaque === undefined) {
      const style = getComputedStyle(element);
      const alpha = /(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(style.backgroundColor)?.[1] ?? 1;
      const paints =
        OPAQUE_TAG.test(element.localName) ||
        Number(alpha) >= FAINTEST_COVER ||
        style.backgroundImage !== "none" ||
        style.backdropFilter !== "none";
      this.opaque.set(element, (opaque = paints && Number(style.opacity) >= FAINTEST_COVER));
    }
    return opaque;
  }
}
