/** Where things on a full-screen page really are. Under a notch, the page starts below the screen's top. */
import type { Area, Desktop } from "./desktop";
import { ViewportLocator } from "./viewport";

/** Gives an area in device pixels from the corner of the screen. */
export type Placer = (shown: Element | Range) => Area;

/** Closes our panel first, since the browser would leave it beside the page. It needs a recent click. */
export function enterFullScreen(stage: Element): Promise<void> {
  for (const view of chrome.extension.getViews()) if (view.location.pathname === "/panel.html") view.close();
  return stage.requestFullscreen({ navigationUI: "hide" });
}

/** `size` is the screen's, in device pixels. */
export function fullScreenPlacer(
  desktop: Desktop,
  size: { width: number; height: number },
  signal: AbortSignal,
): Placer {
  const locator = new ViewportLocator(signal);
  return (shown) => {
    const scale = devicePixelRatio;
    // Where the browser does not tell, whatever is missing from the height is taken to be a notch.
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
