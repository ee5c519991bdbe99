/** The keys and gestures that people know from other viewers. Keys that scroll up and down are the browser's own. */
import { byId } from "../../ui/dom";
import { findNext } from "./find";
import type { Viewer } from "./viewer";

export const ZOOM_STEP = 1.2;
const SIDEWAYS_PIXELS = 80;
/**
 * Zoom per pixel of wheel movement, and a cap per event: a wheel's notch is about 100 pixels, a pinch's far
 * less.
 */
const WHEEL_ZOOM = { perPixel: 0.01, mostPixels: 18 };

export function followKeys(viewer: Viewer, save: () => void): void {
  const { container, pages } = viewer;
  const withControl: Record<string, (event: KeyboardEvent) => void> = {
    f: () => {
      byId("find").focus();
      byId<HTMLInputElement>("find").select();
    },
    g: ({ shiftKey }) => findNext(viewer, shiftKey),
    s: save,
    "+": () => viewer.zoomBy(ZOOM_STEP),
    "=": () => viewer.zoomBy(ZOOM_STEP),
    "-": () => viewer.zoomBy(1 / ZOOM_STEP),
    "0": () => (pages.currentScaleValue = "auto"),
  };
  const withControlOutsideFields: typeof withControl = {
    a: () => getSelection()?.selectAllChildren(container),
  };
  const alone: typeof withControl = {
    ArrowLeft: () => pages.previousPage(),
    ArrowRight: () => pages.nextPage(),
  };
  const withShift: typeof withControl = {
    ArrowLeft: () => container.scrollBy({ left: -SIDEWAYS_PIXELS }),
    ArrowRight: () => container.scrollBy({ left: SIDEWAYS_PIXELS }),
  };

  const actionOf = ({ key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent) => {
    const isInField = target instanceof HTMLInputElement;
    if (ctrlKey || metaKey) {
      const letter = key.toLowerCase();
      return withControl[letter] ?? (isInField || shiftKey ? undefined : withControlOutsideFields[letter]);
    }
    if (isInField || target instanceof HTMLSelectElement) return undefined;
    if (!shiftKey) return alone[key];
    return getSelection()?.type === "Range" ? undefined : withShift[key]; // Shift extends a selection
  };

  addEventListener("keydown", (event) => {
    if (event.altKey || !pages.pagesCount) return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action(event);
  });

  const onWheel = (event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = Math.sign(event.deltaY) * Math.min(WHEEL_ZOOM.mostPixels, Math.abs(event.deltaY));
    const { left, top } = container.getBoundingClientRect();
    viewer.zoomBy(Math.exp(-pixels * WHEEL_ZOOM.perPixel), [event.clientX - left, event.clientY - top]);
  };
  container.addEventListener("wheel", onWheel, { passive: false });
}
