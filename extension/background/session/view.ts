/** Projects a session onto the view that the panel renders. */
import type { AnswerState, DiscussionState, HostHealth, SummaryState, TabView } from "../../messages/view";
import { MAX_QUERY_CHARS } from "../../wire/limits";
import { listedSummary } from "./listed";
import { listedPassedOver } from "./recall";
import { replyOf, type Session } from "./state";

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
    memory: replyOf(visit.answers.memory),
    passedOver: listedPassedOver(session) ?? [],
    related: replyOf(visit.answers.related),
    host,
    refusal: session.held?.refusal,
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
  if (!answers.spots) return { status: "none" };
  if ("fault" in answers.spots) return { status: "failed", fault: answers.spots.fault };
  const {
    revision,
    passages: spots,
    sources,
    held_back: heldBack = 0,
    worth_reading: worthReading = [],
    partial,
  } = answers.spots.value;
  if (partial && spots.length === 0) return { status: "none" };
  return { status: "ready", revision, spots, sources, heldBack, worthReading };
}
