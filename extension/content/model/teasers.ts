/** Tells an index, whose prose is the teasers of other pages, from an article. */
import { type Box, closest, type Piece } from "./outline";
import { charsOf, proseChars, type Run, splitRuns, textOf } from "./runs";
import { isRanking } from "./structure";

const FEWEST_TEASERS = 4;
/** Lengths in characters. */
const LONGEST_TEASER = 600;
const LONGEST_CARD = 800;
const SHORTEST_CARD_TEXT = 32;
/** Tells a headline from a link to a user's profile, which is usually one word. */
const SEVERAL_WORDS = /\S\s+\S|\p{Lo}{6}/u;
/** An index may introduce itself, in this many characters and this share of its prose at most. */
const LONGEST_INTRODUCTION = 400;
const INTRODUCTION_SHARE = 1 / 3;

/** Whether what was `found` among the page's `pieces` is little but teasers. */
export function isIndex(pieces: readonly Piece[], found: readonly Piece[]): boolean {
  const teasers = findTeasers(splitRuns(pieces));
  if (teasers.length < FEWEST_TEASERS || isRanking(splitRuns(found))) return false;
  const teased = new Set(teasers.flat(2));
  const own = sumProse(splitRuns(found.filter((piece) => !teased.has(piece))));
  return own <= LONGEST_INTRODUCTION && own <= INTRODUCTION_SHARE * sumProse(splitRuns(found));
}

const sumProse = (runs: readonly Run[]) => runs.reduce((sum, run) => sum + proseChars(run), 0);

/** The short text under each headline that links within the site, or in a card that ends with such a link. */
function findTeasers(runs: readonly Run[]): Run[][] {
  const teasers: Run[][] = [];
  let isOpen: ((piece: Piece) => boolean) | undefined;
  const lastOf = new Map<Box, Piece>();
  for (const piece of runs.flat()) {
    for (let box: Box | null = piece.block; box && box.chars <= LONGEST_CARD; box = box.parent)
      lastOf.set(box, piece);
  }
  for (const run of runs) {
    const [piece] = run;
    if (!piece) continue;
    const isHeading = piece.block.kind === "heading";
    if (isHeading || !isOpen?.(piece)) isOpen = undefined;
    const card = closest(
      piece.block,
      (box) =>
        box.kind !== "heading" &&
        box.chars - box.linkChars > SHORTEST_CARD_TEXT + (isHeading ? charsOf(run) : 0),
    );
    if (!isOpen && (isHeadline(run) || (isHeading && card && leadsElsewhere(lastOf.get(card))))) {
      // The teaser ends with its card. Without a small card, only a real heading starts one, up to the next heading.
      if (card && card.chars <= LONGEST_CARD) isOpen = ({ block }) => block.first < card.end;
      else if (isHeading) isOpen = () => true;
      if (isOpen) teasers.push([]);
    } else if (isOpen && proseChars(run) > 0) teasers.at(-1)?.push(run);
  }
  return teasers.filter((teaser) => teaser.length > 0 && sumProse(teaser) <= LONGEST_TEASER);
}

/** Whether the run is mostly a link to another page of the site. A short date may share the line. */
function isHeadline(run: Run): boolean {
  const linked = run.filter(({ box }) => box.inLink);
  const isMostly = charsOf(linked) > charsOf(run) / 2 && charsOf(run) - charsOf(linked) <= SHORTEST_CARD_TEXT;
  return isMostly && SEVERAL_WORDS.test(textOf(linked)) && leadsElsewhere(linked[0]);
}

function leadsElsewhere(piece: Piece | undefined): boolean {
  const link = piece?.box.inLink ? piece.box.element.closest("a") : null;
  if (!link) return false;
  const [to, here] = [URL.parse(link.href), URL.parse(link.baseURI)];
  // Ignore links with a fragment, which are permalinks of forum posts, except for a blog's "#more".
  if (!to || !here || !/^(?:$|#more)/.test(to.hash)) return false;
  const site = ({ host }: URL) => host.replace(/^www\./, "");
  return site(to) === site(here) && to.pathname + to.search !== here.pathname + here.search;
}
