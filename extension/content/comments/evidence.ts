/** What tells a discussion from the other lists on a page. */
import type { Box } from "../model/outline";
import { memoize } from "./memoize";
import { indexesOutside } from "./post";
import type { Entry } from "./records";
import type { Signs } from "./signs";
import { isForum } from "./thread";
import { COMMENTS_HEADING, DECOY_NAME, FORM_NAME, POST_NAME, REPLY_TEXT } from "./words";

const SHORTEST_HEADLINE = 20;
/** How many pieces before the first comment to search for a heading such as "3 comments". */
const HEADING_REACH = 15;
const LONGEST_FORM = 2000;
const PERMALINK = 'a[href*="#post" i], a[href*="#msg"], a[href*="#reply"], a[href*="#comment-"]';

export function most<Each>(all: readonly Each[], passes: (each: Each) => boolean): boolean {
  return all.filter(passes).length > all.length / 2;
}

/** Returns a test for whether a box is inside navigation, a reply form or a list that only resembles comments. */
export function decoyTest(signs: Signs): (box: Box) => boolean {
  const page = signs.prose({ first: 0, end: signs.pieces.length });
  // A box with most of the page's prose is layout, even if its class is "with-sidebar".
  const isWrapper = (outer: Box) => signs.prose(outer) > page / 2 && !/live/i.test(outer.name);
  const misleads = (outer: Box) =>
    outer.element.localName === "nav" ||
    (outer.chars < LONGEST_FORM && FORM_NAME.test(outer.name)) ||
    (DECOY_NAME.test(signs.wordsOf(outer)) && !isWrapper(outer) && !outer.element.querySelector("h1, main"));
  const isDecoy: (box: Box) => boolean = memoize(
    (box: Box) => box.kind === "reference" || misleads(box) || (box.parent !== null && isDecoy(box.parent)),
  );
  return isDecoy;
}

export function followsHeading([entry]: readonly Entry[], { pieces }: Signs): boolean {
  const first = entry?.extent.first ?? 0;
  const heading = pieces
    .slice(Math.max(0, first - HEADING_REACH), first)
    .findLast(({ block }) => block.kind === "heading");
  if (!heading || !entry?.hasDate || heading.box.inLink) return false;
  return COMMENTS_HEADING.test(heading.block.element.textContent.trim());
}

/** Whether entries that no class or heading calls comments show enough other clues: dates, names, reply buttons. */
export function isConversation(entries: readonly Entry[], signs: Signs): boolean {
  if (entries.length < 2 || most(entries, ({ box }) => box.kind === "quote")) return false;
  const hasProfile = ({ extent }: Entry) =>
    signs.each.slice(extent.first, extent.end).some(({ isProfile }) => isProfile);
  const isCalledPost = ({ box }: Entry) => POST_NAME.test(signs.wordsOf(box));
  const isLiveBlog = /live|ticker|en-direct/i.test(`${location.pathname} ${document.title}`);
  const clues = [
    ({ hasDate }: Entry) => hasDate,
    ({ hasName }: Entry) => hasName,
    ({ hasReply, box }: Entry) => hasReply || [...box.element.querySelectorAll("button")].some(isReplyButton),
    hasProfile,
    // Live blogs have permalinks too.
    ({ box }: Entry) => !isLiveBlog && box.element.querySelector(PERMALINK) !== null,
    isCalledPost,
  ].map((clue) => most(entries, clue));
  const [isDated, isNamed, canReply] = clues;
  const count = clues.filter(Boolean).length;
  if (isForum(entries[0]?.box))
    return count >= 2 || isNamed === true || (isDated === true && entries.length > 3);
  return count >= 3 || (count === 2 && canReply === true);
}

function isReplyButton(button: Element): boolean {
  return REPLY_TEXT.test(button.getAttribute("aria-label") ?? button.textContent.trim());
}

/** Whether the entry has a headline that links to another page, as a teaser or a "recent comment" does. */
export function isTeaser({ box, inner }: Entry, { pieces, each }: Signs, isAnnounced: boolean): boolean {
  return indexesOutside(box, inner).some((index) => {
    const piece = pieces[index];
    if (
      !piece?.box.inLink ||
      piece.chars < SHORTEST_HEADLINE ||
      each[index]?.isDate ||
      each[index]?.isProfile
    )
      return false;
    if (
      piece.block.kind !== "heading" &&
      (isAnnounced || !/title|headline/i.test(piece.block.name + piece.box.name))
    )
      return false;
    const link = piece.box.element.closest("a");
    return link !== null && !link.hash && link.pathname !== location.pathname;
  });
}
