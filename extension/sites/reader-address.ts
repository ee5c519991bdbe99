/** The PDF reader's own address, which names the file that it shows. */
import type { PrivateSign } from "../messages/unrecorded";
import { withoutFragment } from "./address";

export interface Opening {
  /** What the PDF goes by: in the rules for sites, in the profile and in the panel. */
  address: string;
  /** A `blob:` address that holds a file which the user chose. */
  chosen?: string;
  /** What the headers showed when the browser's own viewer loaded the file. */
  signs?: PrivateSign[];
}

const HEADER_SIGNS = ["private-pdf", "noindex"] as const;

/** Enough of a passage to tell it from any other on its page. */
const NAMING_CHARS = 100;

const readerPage = () => chrome.runtime.getURL("reader.html");

/** A fragment such as `#page=3` is passed on. */
export function readerUrl({ address, chosen, signs = [] }: Opening): string {
  const query = new URLSearchParams({ file: withoutFragment(address), ...(chosen && { chosen }) });
  for (const sign of signs) query.append("sign", sign);
  return `${readerPage()}?${query}${URL.parse(address)?.hash ?? ""}`;
}

/** Undefined for any page but the reader. */
export function openingOf(url: string): Opening | undefined {
  if (!url.startsWith(`${readerPage()}?`)) return undefined;
  const query = new URL(url).searchParams;
  const signs = HEADER_SIGNS.filter((sign) => query.has("sign", sign));
  return { address: query.get("file") ?? "", chosen: query.get("chosen") ?? undefined, signs };
}

/** The address of what a tab shows: in the reader, the PDF's. */
export function shownAddress(url: string): string {
  return openingOf(url)?.address ?? url;
}

/** The browser tells us a chosen file's name, and not its folder. */
export function addressOfChosen({ name }: File): string {
  return `file:///${encodeURIComponent(name.toWellFormed())}`;
}

/** Such an address opens nothing. */
export const isOfChosen = (address: string) => /^file:\/\/\/[^/]*$/.test(withoutFragment(address));

/** Adds a passage's first words to a fragment such as `#page=3`, for the reader to go to. */
export function withPassage(address: string, passage: string): string {
  if (!passage) return address;
  const words = encodeURIComponent(
    passage
      .slice(0, NAMING_CHARS)
      .replace(/\p{Cs}$/u, "")
      .toWellFormed(),
  );
  return `${address}${address.includes("#") ? "&" : "#"}passage=${words}`;
}

export const isFirefox = () => readerPage().startsWith("moz-extension:");

/** Chromium shows no extension's page in a private window, and would move it to a window that is recorded. */
export function canOpenReader({ incognito }: Pick<chrome.tabs.Tab, "incognito">): boolean {
  return !incognito || isFirefox();
}
