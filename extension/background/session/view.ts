/** A session as the panel is shown it. */
import { shownSummary } from "../../messages/summary-length";
import type { DiscussionState, HostHealth, ReadySummary, SummaryState, TabView } from "../../messages/view";
import type { ShownPick } from "../../messages/view";
import { replyOf, type Session } from "./state";

export function listedSummary({ visit: { answers, wishes } }: Session): ReadySummary | undefined {
  const { summary } = answers;
  return summary && "value" in summary
    ? shownSummary(summary.value, summary.question.options, wishes.more)
    : undefined;
}

/** What a stranger who did the same would be shown. */
export function publicPicks({ visit: { answers, wishes } }: Session): ShownPick[] {
  const { summary } = answers;
  if (!summary || !("value" in summary)) return [];
  const strangers = { ...summary.value, picks: summary.value.public_picks };
  return shownSummary(strangers, summary.question.options, wishes.more).summary.picks;
}

export function viewOf(session: Session, host: HostHealth): TabView {
  const { page, isLoading, visit } = session;
  const heat = visit.answers.heat && (replyOf(visit.answers.heat) ?? null);
  const [summary, discussion] = [summaryState(session), discussionState(session)];
  return {
    page,
    isLoading,
    wishes: visit.wishes,
    summary,
    discussion,
    heat,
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

function discussionState({ visit: { answers } }: Session): DiscussionState {
  if (!answers.passages) return { status: "none" };
  if ("fault" in answers.passages) return { status: "failed", fault: answers.passages.fault };
  const { revision, passages, sources, held_back: heldBack = 0, partial } = answers.passages.value;
  if (partial && passages.length === 0) return { status: "none" };
  return { status: "ready", revision, passages, sources, heldBack };
}
