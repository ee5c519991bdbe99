/** Keeps painted picks where they are when the page around them changes. */
import type { Span } from "../../wire/page";
import type { Pick, Summary } from "../../wire/summary";
import type { Found, Question } from "./state";

/** A page that has grown by more than this was still loading, so its first picks saw too little of it. */
const MOST_GROWTH = 1.5;

export function withPicksKept(
  fresh: Summary,
  before: Summary,
  keep: Required<Question>["keep"],
  found: Found,
): Summary {
  if (fresh.sentences > MOST_GROWTH * before.sentences) return fresh;
  return {
    ...fresh,
    picks: steadied(fresh.picks, keep.picks, found.picks),
    public_picks: steadied(fresh.public_picks, keep.publicPicks, found.publicPicks),
  };
}

/** The kept picks that were `found` again come first, and the best of the fresh ones fill the rest. */
function steadied(fresh: readonly Pick[], keep: readonly Pick[], found: readonly (Span | null)[]): Pick[] {
  const kept = keep.flatMap((pick, index) => {
    const [start = 0, end = 0] = found[index] ?? [];
    // An edited sentence is listed in its new words or not at all.
    const twin = fresh.find((each) => each.start === start && each.end === end);
    const isUnchanged = end - start === pick.end - pick.start;
    return twin || isUnchanged ? [{ ...pick, start, end, text: twin?.text ?? pick.text }] : [];
  });
  const hasMain = kept.some(({ main }) => main);
  const others = fresh
    .filter((pick) => !kept.some(({ start, end }) => start < pick.end && pick.start < end))
    .map((pick) => ({ ...pick, main: pick.main && !hasMain }));
  const picks = [...byRank(kept), ...byRank(others)]
    .slice(0, Math.max(fresh.length, kept.length))
    .map((pick, rank) => ({ ...pick, rank }));
  return picks.sort((one, other) => one.start - other.start);
}

function byRank(picks: readonly Pick[]): Pick[] {
  return picks.toSorted((one, other) => one.rank - other.rank);
}
