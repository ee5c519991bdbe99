/** Where a viewport lies on its screen. All positions are device pixels from that screen's corner. */
import type { Viewport } from "../wire/page";
import type { Area, Desktop } from "./desktop";

/** Members that the DOM's types leave out. The `moz` pair exists in Firefox alone. */
type GeckoWindow = Window & { mozInnerScreenX?: number; mozInnerScreenY?: number };
type PlacedScreen = Screen & { left?: number; top?: number; availLeft?: number; availTop?: number };

type Point = readonly [x: number, y: number];

/** The widest window border, in screen units. A wider one means a side panel or docked tools. */
const WIDEST_BORDER = 20;
/** The tallest stack of tab strip, toolbars and notices, in screen units. */
const TALLEST_TOOLBARS = 220;
/** The most that docks and panels take from a maximised window, in screen units. */
const WIDEST_DOCKS = 100;

const isGecko = (): boolean => (window as GeckoWindow).mozInnerScreenX !== undefined;

/** Device pixels in one unit of `screen`, `screenX` and `outerWidth`. They follow page zoom in Firefox only. */
function screenUnit(zoom: number): number {
  return isGecko() ? devicePixelRatio : devicePixelRatio / zoom;
}

/** The size of the window's screen in device pixels. `zoom` is the tab's, from `tabs.getZoom`. */
export function screenSize(zoom = 1): { width: number; height: number } {
  const unit = screenUnit(zoom);
  return { width: roundest(screen.width, unit), height: roundest(screen.height, unit) };
}

/**
 * Converts a screen length to device pixels. Browsers round it to whole units, so prefer a multiple of 8, 4
 * or 2 within that rounding error.
 */
function roundest(units: number, unit: number): number {
  const pixels = units * unit;
  const candidates = [8, 4, 2].map((step) => Math.round(pixels / step) * step);
  return candidates.find((size) => Math.abs(size - pixels) <= unit / 2) ?? Math.round(pixels);
}

/**
 * Names the window's screen, the same at any zoom. Calibrations are kept under this name. Screens of one size
 * differ by their place on the desktop.
 */
export function screenName(desktop: Desktop): string {
  const { width, height } = screenSize(desktop.zoom);
  // Coarse, since Firefox rounds the corner differently at each zoom.
  const corner = screenCorner(desktop).map(
    (units) => Math.round((units * screenUnit(desktop.zoom)) / 40) * 40,
  );
  return `${width}x${height}${corner.some(Boolean) ? `@${corner.join()}` : ""}`;
}

/** The corner of the window's screen on the desktop, in screen units. */
function screenCorner({ screens }: Desktop): Point {
  const { left, top, availLeft = 0, availTop = 0 } = screen as PlacedScreen;
  if (left !== undefined && top !== undefined) return [left, top];
  // Chromium tells a page only the corner of the work area, which a dock may have moved.
  const own = screens.find((area) => holds(area, [availLeft, availTop], 0));
  return own ? [own.left, own.top] : [availLeft, availTop];
}

function holds({ left, top, width, height }: Area, [x, y]: Point, slack: number): boolean {
  return x >= left - slack && x < left + width + slack && y >= top - slack && y < top + height + slack;
}

/**
 * Whether the window's position may be false. Wayland reports every window at the screen's corner, which can
 * be trusted only if the window fills the screen.
 */
function mayHideItsPlace([left, top]: Point): boolean {
  const isInCorner = (screenX === 0 && screenY === 0) || (screenX === left && screenY === top);
  const fills = outerWidth >= screen.width - WIDEST_DOCKS && outerHeight >= screen.height - WIDEST_DOCKS;
  return isInCorner && !fills && navigator.userAgent.includes("Linux");
}

/**
 * Whether the viewport may reach onto another screen. With only one screen, overhanging its edge is harmless.
 */
function spansScreens([x, y]: Point, [left, top]: Point, { zoom, screens }: Desktop): boolean {
  const own = { left, top, width: screen.width, height: screen.height };
  const units = devicePixelRatio / screenUnit(zoom);
  const corners: Point[] = [
    [x, y],
    [x + innerWidth * units, y + innerHeight * units],
  ];
  return screens.length !== 1 && !corners.every((corner) => holds(own, corner, WIDEST_BORDER));
}

/** A cache key that changes whenever a Desktop may be out of date. */
export function desktopKey(): string {
  return [devicePixelRatio, screenX, screenY, screen.width, screen.height].join();
}

/** Follows the viewport's place. Chromium reveals it exactly only through pointer events, so this listens. */
export class ViewportLocator {
  private lastPointer: { event: MouseEvent; window: Point; layout: string } | null = null;

  constructor(signal: AbortSignal) {
    if (isGecko()) return;
    const remember = (event: MouseEvent) => {
      if (event.isTrusted) this.lastPointer = { event, window: [screenX, screenY], layout: layoutKey() };
    };
    for (const type of ["pointermove", "pointerdown", "wheel"] as const) {
      addEventListener(type, remember, { signal, passive: true, capture: true });
    }
  }

  /** The viewport's position and scale on its screen, or undefined if they cannot be known. */
  locate(desktop: Desktop): Viewport | undefined {
    const { zoom } = desktop;
    // Under pinch zoom, client coordinates no longer say where things are drawn.
    if (Math.abs((visualViewport?.scale ?? 1) - 1) > 0.01) return undefined;
    const origin = this.origin(zoom);
    const corner = screenCorner(desktop);
    if (!origin || mayHideItsPlace(corner) || spansScreens(origin, corner, desktop)) return undefined;
    const [screenLeft, screenTop] = corner;
    const unit = screenUnit(zoom);
    return {
      left: Math.round((origin[0] - screenLeft) * unit),
      top: Math.round((origin[1] - screenTop) * unit),
      width: innerWidth,
      height: innerHeight,
      scale: devicePixelRatio,
      screen: screenName(desktop),
    };
  }

  /** The viewport's corner on the desktop, in screen units. */
  private origin(zoom: number): Point | undefined {
    const { mozInnerScreenX, mozInnerScreenY } = window as GeckoWindow;
    if (mozInnerScreenX !== undefined && mozInnerScreenY !== undefined) {
      return [mozInnerScreenX, mozInnerScreenY];
    }
    const inset = this.pointerInset(zoom) ?? plainWindowInset(zoom);
    return inset && [screenX + inset[0], screenY + inset[1]];
  }

  private pointerInset(zoom: number): Point | undefined {
    if (this.lastPointer?.layout !== layoutKey()) return undefined;
    const { event, window: corner } = this.lastPointer;
    return [
      event.screenX - event.clientX * zoom - corner[0],
      event.screenY - event.clientY * zoom - corner[1],
    ];
  }
}

/** A cache key that changes whenever the viewport may have moved inside its window. */
function layoutKey(): string {
  return [innerWidth, innerHeight, outerWidth, outerHeight, devicePixelRatio].join();
}

/**
 * Estimates the viewport's offset in its window, to within 2 px, when there are only toolbars above the page.
 * Undefined if the window holds more, such as a side panel.
 */
function plainWindowInset(zoom: number): Point | undefined {
  const border = (outerWidth - innerWidth * zoom) / 2;
  const toolbars = outerHeight - innerHeight * zoom - border;
  const isPlain = border > -2 && border <= WIDEST_BORDER && toolbars > -2 && toolbars <= TALLEST_TOOLBARS;
  return isPlain ? [border, toolbars] : undefined;
}
