/** Where things on a full-screen page really are. Under a notch, the page starts below the screen's top. */
import type { Area, Desktop } from "./desktop";
import { ViewportLocator } from "./viewport";

/** Gives an area in device pixels from the corner of the screen. */
export type Placer = (shown: Element | Range) => Area;

/**
 * Enters full screen, which needs a recent click. Our panel is closed first, or it would stay beside the
 * page.
 */
export function enterFullScreen(stage: Element): Promise<void> {
  for (const view of chrome.extension.getViews()) if (view.location.pathname === "/panel.html") view.close();
  return stage.requestFullscreen({ navigationUI: "hide" });
}

/** Makes a Placer for a full-screen page. `size` is the screen's, in device pixels. */
export function fullScreenPlacer(
  desktop: Desktop,
  size: { width: number; height: number },
  signal: AbortSignal,
): Placer {
  const locator = new ViewportLocator(signal);
  return (shown) => {
    const scale = devicePixelRatio;
    // If the viewport cannot be located, assume that any missing height is a notch at the top.
    const page = locator.locate(desktop) ?? { left: 0, top: Math.max(0, size.height - innerHeight * scale) };
    const { left, top, width, height } = shown.getBoundingClientRect();
    return {
      left: page.left + left * scale,
      top: page.top + top * scale,
      width: width * scale,
      height: height * scale,
    };
  };
}
