/** Some sites split a comment's text over sibling boxes, such as a teaser and the rest. */
import { type Box, encloses } from "../model/outline";
import type { Post } from "./post";
import type { Entry } from "./records";
import type { Signs } from "./signs";
import { BODY_NAME, TEXT_PART_NAME } from "./words";

/** The least share of a box's characters that is prose, if it is a part of the text. */
const LEAST_PROSE = 0.5;

/** The body and those of its siblings that hold more of the same text, in order. */
export function partsOfText(body: Box, entry: Entry, signs: Signs): Box[] {
  let wrapper = body;
  while (wrapper.parent && wrapper.parent !== entry.box && wrapper.parent.chars === body.chars)
    wrapper = wrapper.parent;
  const siblings = wrapper.parent?.children ?? [];
  const at = siblings.indexOf(wrapper);
  const endsText = (box: Box) =>
    signs.names(box) + signs.dates(box) > 0 || entry.inner.some((reply) => encloses(box, reply));
  const isNamed = (box: Box) => [BODY_NAME, TEXT_PART_NAME].some((name) => name.test(signs.wordsOf(box)));
  const isWritten = ({ element }: Box) =>
    element.localName === "blockquote" || element.querySelector("p, blockquote") !== null;
  const isProse = (box: Box) => signs.prose(box) > LEAST_PROSE * box.chars;
  const textIn = (boxes: Box[], isText: (box: Box) => boolean) => {
    const end = boxes.findIndex(endsText);
    return boxes.slice(0, end < 0 ? undefined : end).filter((box) => isProse(box) && isText(box));
  };
  // Where the full text shows beside its teaser, the teaser adds nothing.
  const isRepeated = (box: Box) => textOf(body, signs).startsWith(textOf(box, signs));
  const before = textIn(
    siblings.slice(0, at).reverse(),
    (box) => (isNamed(box) || isWritten(box)) && !isRepeated(box),
  );
  // Paragraphs after the body may be a signature, so require a class name on them or on the preview.
  const isTeaser = TEXT_PART_NAME.test(signs.wordsOf(wrapper));
  const after = textIn(siblings.slice(at + 1), (box) => isNamed(box) || (isTeaser && isWritten(box)));
  return [...before.reverse(), body, ...after];
}

/** Joins the parts into one body, omitting the buttons between them. Its element is the first part's. */
export function joinParts(parts: readonly Box[]): Pick<Post, "body" | "omitted"> {
  const [first, last] = [parts[0] as Box, parts.at(-1) as Box];
  if (first === last) return { body: first, omitted: [] };
  const depth = Math.min(...parts.map((part) => part.depth)) - 1;
  return {
    body: { ...first, end: last.end, depth, children: [...parts] },
    omitted: parts.slice(1).map((part, index) => ({ first: parts[index]?.end ?? 0, end: part.first })),
  };
}

/** Letters and digits alone, so that a teaser's closing dots make no difference. */
function textOf({ first, end }: Box, { pieces }: Signs): string {
  return pieces
    .slice(first, end)
    .map(({ text }) => text.replace(/[^\p{L}\p{N}]+/gu, ""))
    .join("");
}
