/**
 * The tab's zoom and the screens' bounds, which only the background and our own pages can ask the browser
 * for.
 */

export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Desktop {
  /** The tab's zoom factor. */
  zoom: number;
  /** In the units of `screenX`. Empty in Firefox, which lists none. */
  screens: Area[];
}

/** The desktop as this tab sees it. Without `tab`, the active tab's zoom is used. */
export async function desktopOf(tab?: number): Promise<Desktop> {
  const { system } = chrome as Partial<typeof chrome>;
  const [zoom, displays = []] = await Promise.all([chrome.tabs.getZoom(tab), system?.display.getInfo()]);
  return { zoom, screens: displays.map(({ bounds }) => bounds) };
}
