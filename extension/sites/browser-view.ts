/** Infers what a tab with no content script shows, from its address, title and icon. */
import { isFirefox } from "./reader-address";

const VIEWER_ICON = "chrome://global/skin/icons/pdf.svg";
/** The first release known to give its PDF viewer that icon. Firefox 140 does not. */
const ICON_RELEASE = 153;
/** Firefox keeps extensions out of these, as it does out of its PDF viewer. */
const CLOSED_SITES = /(^|\.)(addons|support|install|sync\.services)\.mozilla\.org$|(^|\.)firefox\.com$/;

export type BrowserView = "pdf" | "reader-view";
type Tab = Pick<chrome.tabs.Tab, "url" | "title" | "favIconUrl"> & { isInReaderMode?: boolean };

/** Undefined for anything but the browser's PDF viewer and Firefox's Reader View. */
export function browserViewOf(tab: Tab): BrowserView | undefined {
  if (tab.isInReaderMode) return "reader-view";
  return showsPdf(tab) ? "pdf" : undefined;
}

function showsPdf(tab: Tab): boolean {
  const { protocol = "", host = "", hostname = "", pathname = "" } = URL.parse(tab.url ?? "") ?? {};
  if (!/^(https?|file):$/.test(protocol)) return false;
  const isNamedPdf = /\.pdf$/i.test(pathname);
  if (!isFirefox()) return isNamedPdf;
  // Error pages have icons of Firefox's own, too.
  if (tab.favIconUrl?.startsWith("chrome:")) return tab.favIconUrl === VIEWER_ICON;
  if (protocol === "file:") return isNamedPdf;
  // The JSON viewer sets no title, so Firefox shows the address in its place.
  if (tab.title?.includes(`${host.replace(/^www\./, "")}/`) || CLOSED_SITES.test(hostname)) return false;
  return isNamedPdf || Number(/Firefox\/(\d+)/.exec(navigator.userAgent)?.[1]) < ICON_RELEASE;
}
