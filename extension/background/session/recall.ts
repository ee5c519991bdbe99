/** What the record of reading and the library say of this page. The page must learn none of it. */
import { picksOf } from "../../messages/outline";
import type { Memory, PassedOver } from "../../wire/memory";
import { listedSummary } from "./listed";
import { changeWishes, type Draft, replyOf, type Session, setAnswer, type Visit } from "./state";

/** Stores a `memory` update that the host pushed. One for a revision that we did not ask about is stale. */
export function takeMemory(draft: Draft, memory: Memory): void {
  const question = draft.visit.answers.memory?.question;
  if (question?.revision === memory.revision) setAnswer(draft, "memory", { question, value: memory });
}

/**
 * The listed picks that the user passed over. Undefined unless summary and memory are of the same revision.
 */
export function listedPassedOver(session: Session): PassedOver[] | undefined {
  const [listed, memory] = [listedSummary(session), replyOf(session.visit.answers.memory)];
  if (!listed || listed.summary.revision !== memory?.revision) return undefined;
  const all = hostsPassedOver(session);
  const starts = new Set(all.length > 0 ? picksOf(listed.sections).map(({ start }) => start) : []);
  return all.filter(({ start }) => starts.has(start));
}

/** How many passed-over picks the panel marks, or would mark if it were opened. */
export function countPassedOver(session: Session): number {
  // A hand-set personal share (kappa) displaces key points, so the count is unknown until there is a list.
  const unlisted = session.settings.kappa ? [] : hostsPassedOver(session);
  return (listedPassedOver(session) ?? unlisted).length;
}

/** Switches the "only passed over" filter off once no such pick is left. */
export function endEmptyFilter(draft: Draft): void {
  if (draft.visit.wishes.onlyPassedOver && listedPassedOver(draft)?.length === 0)
    changeWishes(draft, { onlyPassedOver: false });
}

export function withoutRelated(visit: Visit): Visit {
  return { ...visit, answers: { ...visit.answers, related: undefined } };
}

/** The host's passed-over key points. None apply to paragraphs, keywords or the paper's method. */
function hostsPassedOver({ visit, settings: { unit, summaryMethod } }: Session): PassedOver[] {
  const isKeyPoints = unit === "sentence" && summaryMethod === "default";
  return (isKeyPoints && replyOf(visit.answers.memory)?.passed_over) || [];
}
