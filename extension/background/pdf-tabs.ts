/** Opens the reader in place of the browser's own PDF viewer, at a press. */
import type { HandedPdf } from "../messages/calls";
import { withoutFragment } from "../sites/address";
import { type ResponseHeaders, signsOfHeaders } from "../sites/private-signs";
import { canOpenReader, isFirefox, looksLikePdf, readerUrl } from "../sites/reader-address";

/** In Base64 this is as much as one message between our own parts can carry. */
const MOST_HANDED_BYTES = 40e6;
const HANDING_MS = 30_000;
/** Firefox keeps extensions out of these, as it does out of its PDF viewer. */
const CLOSED_SITES = /(^|\.)(addons|support|install|sync\.services)\.mozilla\.org$|(^|\.)firefox\.com$/;

/** Files on their way to the reader. */
const handed = new Map<number, { address: string; file: HandedPdf }>();

interface Look {
  isPdf: boolean;
  file?: HandedPdf;
  headers?: ResponseHeaders;
}

/** Runs in the tab. Its cache has the file even when the link was good for one use only. */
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

/** For a tab that takes no script. The reader then fetches the address, and says so if it is no PDF. */
function mayBePdf(url: string): boolean {
  const { protocol = "", hostname = "" } = URL.parse(url) ?? {};
  if (!/^(https?|file):$/.test(protocol)) return false;
  return looksLikePdf(url) || (isFirefox() && protocol !== "file:" && !CLOSED_SITES.test(hostname));
}

export async function openReaderIfPdf(tabId: number): Promise<void> {
  const { url = "", incognito } = await chrome.tabs.get(tabId);
  if (!canOpenReader({ incognito })) return;
  const [frame] = await chrome.scripting
    .executeScript({ target: { tabId }, func: lookInTab, args: [MOST_HANDED_BYTES] })
    .catch(() => []);
  const { isPdf, file, headers }: Look = frame?.result ?? { isPdf: mayBePdf(url) };
  if (!isPdf || (await chrome.tabs.get(tabId)).url !== url) return;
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
