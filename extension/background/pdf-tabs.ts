/** Opens our PDF reader on the file that the browser's own viewer shows, at a press. */
import type { HandedPdf } from "../messages/calls";
import { withoutFragment } from "../sites/address";
import { browserViewOf } from "../sites/browser-view";
import { type ResponseHeaders, signsOfHeaders } from "../sites/private-signs";
import { canOpenReader, isFirefox, openingOf, readerUrl } from "../sites/reader-address";

/** The largest file passed from the tab to the PDF reader. In Base64, more would not fit in one message. */
const MOST_HANDED_BYTES = 40e6;
const HANDING_MS = 30_000;

/** Files waiting for the PDF reader to take them, by tab. */
const handed = new Map<number, { address: string; file: HandedPdf }>();

interface Look {
  isPdf: boolean;
  file?: HandedPdf;
  headers?: ResponseHeaders;
}

/** Injected into the tab to read the PDF from its HTTP cache, which works even for a single-use link. */
async function lookInTab(mostBytes: number): Promise<Look> {
  if (document.contentType !== "application/pdf") return { isPdf: false };
  const response = await fetch(location.href, { cache: "only-if-cached", mode: "same-origin" }).catch(
    () => undefined,
  );
  if (!response?.ok) return { isPdf: true };
  const headers = {
    cacheControl: response.headers.get("cache-control"),
    robots: response.headers.get("x-robots-tag"),
  };
  const cached = await response.blob().catch(() => undefined);
  if (!cached || cached.size > mostBytes) return { isPdf: true, headers };
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(cached);
  });
  const data = reader.result as string | null;
  const disposition = response.headers.get("content-disposition") ?? undefined;
  return { isPdf: true, headers, file: data ? { data, disposition } : undefined };
}

/**
 * Firefox's Back button skips a page that the user has not touched, so it could not return to the PDF.
 * So there the PDF reader opens in a new tab, and closing that tab goes back.
 */
async function openBeside({ id, index, windowId, url = "" }: chrome.tabs.Tab): Promise<void> {
  const tabs = await chrome.tabs.query({ windowId });
  const reader = tabs.find((each) => openingOf(each.url ?? "")?.address === withoutFragment(url));
  if (reader?.id !== undefined) await chrome.tabs.update(reader.id, { active: true });
  else
    await chrome.tabs.create({
      url: readerUrl({ address: url }),
      windowId,
      index: index + 1,
      openerTabId: id,
    });
}

export async function openReaderIfPdf(tabId: number): Promise<void> {
  const tab = await chrome.tabs.get(tabId);
  const { url = "" } = tab;
  if (!canOpenReader(tab)) return;
  const [frame] = await chrome.scripting
    .executeScript({ target: { tabId }, func: lookInTab, args: [MOST_HANDED_BYTES] })
    .catch(() => []);
  const { isPdf, file, headers }: Look = frame?.result ?? { isPdf: browserViewOf(tab) === "pdf" };
  if (!isPdf || (await chrome.tabs.get(tabId)).url !== url) return;
  if (isFirefox()) return openBeside(tab);
  if (file) {
    handed.set(tabId, { address: withoutFragment(url), file });
    setTimeout(() => handed.delete(tabId), HANDING_MS);
  }
  await chrome.tabs.update(tabId, {
    url: readerUrl({ address: url, signs: headers && signsOfHeaders(headers) }),
  });
}

export function takeHandedPdf(tab: number, address: string): HandedPdf | undefined {
  const waiting = handed.get(tab);
  handed.delete(tab);
  return waiting?.address === address ? waiting.file : undefined;
}
