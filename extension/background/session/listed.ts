/**
 * A session's summary as an outline: the personal one, and the public one that an empty profile would give.
 */
import { linesOf, outline, type OutlineLine, type Section } from "../../messages/outline";
import type { ReadySummary } from "../../messages/view";
import type { Summary } from "../../wire/summary";
import { replyOf, type Session } from "./state";
import { isShown } from "./steady";

/** Memoised by summary, since every event needs the outline and a book's has thousands of lines. */
const outlines = new WeakMap<Summary, { unfolded: string[]; sections: Section[] }>();
const publicOutlines = new WeakMap<Summary, OutlineLine[]>();

export function listedSummary({ visit: { answers, wishes } }: Session): ReadySummary | undefined {
  if (!answers.summary || !("value" in answers.summary)) return undefined;
  const [{ value: summary, question }, { unfolded }] = [answers.summary, wishes];
  const known = outlines.get(summary);
  const sections = known?.unfolded === unfolded ? known.sections : outline(summary, unfolded);
  outlines.set(summary, { unfolded, sections });
  return { status: "ready", summary, sections, unit: question.unit };
}

/**
 * The lines of the public summary, which the page can read. Unfolded sections are ignored: where a section
 * ends depends on the personal outline, which the page must not learn.
 */
export function publicLines({ visit }: Session): OutlineLine[] {
  const summary = replyOf(visit.answers.summary);
  if (!summary) return [];
  const lines = publicOutlines.get(summary) ?? linesOf(summary.public_picks.filter(isShown));
  publicOutlines.set(summary, lines);
  return lines;
}
