/** Keeps painted picks where they are when the page around them changes. */
import { byStart } from "../../messages/outline";
import type { Span } from "../../wire/page";
import type { Excerpt, Line, Pick, Summary } from "../../wire/summary";
import type { Found, Question } from "./state";

/**
 * If the number of sentences grows by more than this factor, the page was still loading: drop its old picks.
 */
const MOST_GROWTH = 1.5;

type Keep = Required<Question>["keep"];

/** The excerpts that must be found again in the changed page, in the order of `Found`. */
export function quotesOf({ picks, publicPicks, headings }: Keep): Excerpt[] {
  return [...withContext([...picks, ...publicPicks]), ...headings];
}

export function withPicksKept(fresh: Summary, before: Summary, keep: Keep, found: Found): Summary {
  if (fresh.sentences > MOST_GROWTH * before.sentences) return fresh;
  const places = new Map(quotesOf(keep).map((quote, at) => [placeOf(quote), found[at]]));
  const moved: Move = (quote) => {
    const span: Span | null | undefined = places.get(placeOf(quote));
    return span && span[1] - span[0] === quote.end - quote.start
      ? [{ ...quote, start: span[0], end: span[1] }]
      : [];
  };
  const headings = keep.headings.flatMap(moved);
  return {
    ...fresh,
    picks: steadied(fresh.picks, keep.picks, moved),
    public_picks: steadied(fresh.public_picks, keep.publicPicks, moved),
    headings: [...headings, ...fresh.headings.filter((each) => !overlaps(headings, each))].sort(byStart),
  };
}

/** Gives the quote at its new place, or nothing if its words are gone. */
type Move = <Quote extends Excerpt>(quote: Quote) => Quote[];

/** The kept picks that were found again come first, and the best of the fresh ones fill the rest. */
function steadied(fresh: readonly Pick[], keep: readonly Pick[], moved: Move): Pick[] {
  // The new text has new block numbers. An old block with no line among the fresh picks gets a unique
  // negative one.
  const freshBlocks = new Map(withContext(fresh).map(({ start, block }) => [start, block]));
  const blocks = new Map<number, number>();
  for (const { start, block } of withContext(keep).flatMap(moved)) {
    const now = freshBlocks.get(start);
    if (now !== undefined) blocks.set(block, now);
  }
  const movedLine = <Each extends Line>(line: Each) =>
    moved({ ...line, block: blocks.get(line.block) ?? -2 - Math.abs(line.block) });
  const kept = keep.flatMap((pick) => movedLine({ ...pick, context: pick.context?.flatMap(movedLine) }));
  const hasMain = kept.some(({ main }) => main);
  const others = fresh
    .filter((pick) => !overlaps(kept, pick))
    .map((pick) => ({ ...pick, main: pick.main && !hasMain }));
  const room = Math.max(0, fresh.filter(isShown).length - kept.length);
  const added = [...byRank(others.filter(isShown)).slice(0, room), ...others.filter(({ folded }) => folded)];
  return [...byRank(kept), ...added].map((pick, rank) => ({ ...pick, rank })).sort(byStart);
}

export const isShown = ({ folded }: { folded?: boolean }) => !folded;

const placeOf = ({ start, end }: Excerpt) => `${start} ${end}`;
const byRank = (picks: readonly Pick[]) => picks.toSorted((one, other) => one.rank - other.rank);
const withContext = (picks: readonly Pick[]): Line[] =>
  picks.flatMap((pick) => [pick, ...(pick.context ?? [])]);
const overlaps = (others: readonly Excerpt[], { start, end }: Excerpt) =>
  others.some((other) => other.start < end && start < other.end);
