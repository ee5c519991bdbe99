/** A session as the panel is shown it. */
import { linesOf, outline, type OutlineLine, type Section } from "../../messages/outline";
import {
  type AnswerState,
  type DiscussionState,
  type HostHealth,
  MAX_QUERY_CHARS,
} from "../../messages/view";
import type { ReadySummary, SummaryState, TabView } from "../../messages/view";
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
 * What a stranger's press shows. Unfolding has no part in it: where a section ends depends on the reader's own
 * outline, which the page must not learn.
 */
export function publicLines({ visit }: Session): OutlineLine[] {
  const summary = replyOf(visit.answers.summary);
  if (!summary) return [];
  const lines = publicOutlines.get(summary) ?? linesOf(summary.public_picks.filter(isShown));
  publicOutlines.set(summary, lines);
  return lines;
}

export function viewOf(session: Session, host: HostHealth): TabView {
  const { page, isLoading, isBoxWanted, visit } = session;
  const [summary, discussion] = [summaryState(session), discussionState(session)];
  return {
    page,
    isLoading,
    wishes: visit.wishes,
    summary,
    answer: answerState(session),
    isBoxWanted,
    discussion,
    kept: replyOf(visit.answers.kept),
    host,
  };
}

function summaryState(session: Session): SummaryState {
  const answer = session.visit.answers.summary;
  if (answer && "fault" in answer) return { status: "failed", fault: answer.fault };
  const isLoading = session.press !== undefined || session.asking.summary !== undefined;
  return listedSummary(session) ?? { status: isLoading ? "loading" : "none" };
}

function answerState({ visit: { answers, wishes }, asking }: Session): AnswerState {
  const { answer } = answers;
  if (wishes.query.length > MAX_QUERY_CHARS) return { status: "too-long" };
  if (!answer) return { status: asking.answer ? "working" : "none" };
  return "fault" in answer
    ? { status: "failed", fault: answer.fault }
    : { status: "ready", reply: answer.value };
}

function discussionState({ visit: { answers } }: Session): DiscussionState {
  if (!answers.passages) return { status: "none" };
  if ("fault" in answers.passages) return { status: "failed", fault: answers.passages.fault };
  const { revision, passages, sources, held_back: heldBack = 0, partial } = answers.passages.value;
  if (partial && passages.length === 0) return { status: "none" };
  return { status: "ready", revision, passages, sources, heldBack };
}
