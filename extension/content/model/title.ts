/** The article's own title. A page's title often has the site's name in it too. */
import type { Outline } from "./outline";
import type { MappedText } from "./text";

const SITE_AT_END = /^(.{10,}) [|·•»–—-] .{1,40}$/;

export function headingText(heading: Element): string {
  return heading.textContent.replace(/\s+/g, " ").trim();
}

/** For a document with no title, such as a Markdown file. */
export function openingHeading({ text, blocks: [first] }: MappedText): string {
  return first?.kind === "heading" ? text.slice(first.start, first.end) : "";
}

/** The longest heading that the page's title repeats; else that title less a closing site name. */
export function articleTitle({ boxes }: Outline): string {
  const title = boxes[0]?.element.ownerDocument.title || document.title;
  // In "Blog: Post", the opening words are the site's name and not the headline.
  const opens = (text: string) => title.startsWith(text) && !title.startsWith(`${text}:`);
  const repeated = boxes
    .filter(({ element }) => element.localName === "h1" || element.localName === "h2")
    .map(({ element }) => headingText(element))
    .filter((text) => title.includes(text) && text.length > title.length / (opens(text) ? 4 : 2));
  return repeated.sort((one, other) => other.length - one.length)[0] ?? title.replace(SITE_AT_END, "$1");
}
