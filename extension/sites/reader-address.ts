/** The PDF reader's own address, which names the file that it shows. */
import type { PrivateSign } from "../messages/unrecorded";
import { withoutFragment } from "./address";

export interface Opening {
  /** The PDF's own address, as used in the site rules, the profile and the panel. */
  address: string;
  /** A `blob:` address that holds a file which the user chose. */
  chosen?: string;
  /** The private signs in the response headers, from when the browser's own viewer loaded the file. */
  signs?: PrivateSign[];
}

const HEADER_SIGNS = ["private-pdf", "noindex"] as const;

/** Characters of a passage that go into a link, enough to tell it from any other on its page. */
const NAMING_CHARS = 100;

const readerPage = () => chrome.runtime.getURL("reader.html");

/** The PDF reader's URL for a file. A fragment such as `#page=3` is passed on. */
export function readerUrl({ address, chosen, signs = [] }: Opening): string {
  const query = new URLSearchParams({ file: withoutFragment(address), ...(chosen && { chosen }) });
  for (const sign of signs) query.append("sign", sign);
  return `${readerPage()}?${query}${URL.parse(address)?.hash ?? ""}`;
}

/** Parses a URL of the PDF reader. Undefined for any other page. */
export function openingOf(url: string): Opening | undefined {
  if (!url.startsWith(`${readerPage()}?`)) return undefined;
  const query = new URL(url).searchParams;
  const signs = HEADER_SIGNS.filter((sign) => query.has("sign", sign));
  return { address: query.get("file") ?? "", chosen: query.get("chosen") ?? undefined, signs };
}

/** The address of what a tab shows: in the PDF reader, the file's own. */
export function shownAddress(url: string): string {
  return openingOf(url)?.address ?? url;
}

/** A made-up `file:` address for a chosen file, since the browser gives its name but not its folder. */
export function addressOfChosen({ name }: File): string {
  return `file:///${encodeURIComponent(name.toWellFormed())}`;
}

/** Whether the address came from `addressOfChosen`, and so cannot be opened. */
export const isOfChosen = (address: string) => /^file:\/\/\/[^/]*$/.test(withoutFragment(address));

/** Adds a passage's first words to a fragment such as `#page=3`, for the PDF reader to scroll to. */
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

/** False in Chromium's private windows, where it would move our page to a normal window and so record it. */
export function canOpenReader({ incognito }: Pick<chrome.tabs.Tab, "incognito">): boolean {
  return !incognito || isFirefox();
}
