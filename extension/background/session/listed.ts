/** A session's summary as an outline: the user's own, and a stranger's. */
import { linesOf, outline, type OutlineLine, type Section } from "../../messages/outline";
import type { ReadySummary } from "../../messages/view";
import type { Summary } from "../../wire/summary";
import { replyOf, type Session } from "./state";
import { isShown } from "./steady";

/** Every event asks for the outline, and a book's has thousands of lines, so each is worked out once. */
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
 * What a stranger's press shows. Unfolding has no part in it: where a section ends depends on the user's own
 * outline, which the page must not learn.
 */
export function publicLines({ visit }: Session): OutlineLine[] {
  const summary = replyOf(visit.answers.summary);
  if (!summary) return [];
  const lines = publicOutlines.get(summary) ?? linesOf(summary.public_picks.filter(isShown));
  publicOutlines.set(summary, lines);
  return lines;
}
