/** What the record of reading and the library say of this page. The page must learn none of it. */
import { picksOf } from "../../messages/outline";
import type { Memory, PassedOver } from "../../wire/memory";
import { listedSummary } from "./listed";
import { changeWishes, type Draft, replyOf, type Session, setAnswer, type Visit } from "./state";

/** The host sends news of a page only after it was asked, so any other is left over from an earlier page. */
export function takeMemory(draft: Draft, memory: Memory): void {
  const question = draft.visit.answers.memory?.question;
  if (question?.revision === memory.revision) setAnswer(draft, "memory", { question, value: memory });
}

/** Those of the listed picks. Undefined while the list and the host's word are not of the same text. */
export function listedPassedOver(session: Session): PassedOver[] | undefined {
  const [listed, memory] = [listedSummary(session), replyOf(session.visit.answers.memory)];
  if (!listed || listed.summary.revision !== memory?.revision) return undefined;
  const all = hostsPassedOver(session);
  const starts = new Set(all.length > 0 ? picksOf(listed.sections).map(({ start }) => start) : []);
  return all.filter(({ start }) => starts.has(start));
}

/** As many as the panel marks, or would mark if it were opened. */
export function countPassedOver(session: Session): number {
  // A personal share that is set by hand displaces key points, and only the list says which.
  const unlisted = session.settings.kappa ? [] : hostsPassedOver(session);
  return (listedPassedOver(session) ?? unlisted).length;
}

/** Once all are read the whole summary is back, and stays. */
export function endEmptyFilter(draft: Draft): void {
  if (draft.visit.wishes.onlyPassedOver && listedPassedOver(draft)?.length === 0)
    changeWishes(draft, { onlyPassedOver: false });
}

export function withoutRelated(visit: Visit): Visit {
  return { ...visit, answers: { ...visit.answers, related: undefined } };
}

/** The host judges key points only, which paragraphs, keywords and the paper's picks are not. */
function hostsPassedOver({ visit, settings: { unit, summaryMethod } }: Session): PassedOver[] {
  const isKeyPoints = unit === "sentence" && summaryMethod === "default";
  return (isKeyPoints && replyOf(visit.answers.memory)?.passed_over) || [];
}
