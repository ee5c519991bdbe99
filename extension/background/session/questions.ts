/** Derives the requests for the host from the session, and stores their answers. */
import type { Fault } from "../../messages/fault";
import type { TabState } from "../../messages/tab";
import { spotDisplayAt, type Settings } from "../../settings/settings";
import type { Summary } from "../../wire/summary";
import { isHeld, isHeldForMarks } from "./held-page";
import { mayListKept, namesOf } from "./kept";
import { hasQuestion, takeCandidates, takeTopic } from "./query";
import { changeWishes, type Draft, type Event, isRecorded, type Question, replyOf } from "./state";
import { type Session, setAnswer, type Topic } from "./state";
import { isShown, withPicksKept } from "./steady";

const ATTEMPTS = 3;

const CHANGED: Fault = { code: "cancelled", message: "The page changed while it was being worked on." };

/** The request that a topic needs. `forbidden` cancels it and drops its answer; `idle` changes nothing. */
type Need = "forbidden" | "idle" | Pick<Question, "key" | "request" | "keep">;

/** The options of a summary request. Those that the user has not set are left out, for the host to choose. */
function summaryQuestion({ ratio, kappa, unit, summaryMethod: method }: Settings, focus: string) {
  return {
    key_points: true,
    ratio: ratio ?? undefined,
    kappa: kappa ?? undefined,
    unit,
    method,
    focus: (method === "default" && focus) || undefined,
  };
}

const NEEDS: Record<Topic, (session: Session, page: TabState) => Need> = {
  answer(session, page) {
    const { tab, visit, watchers } = session;
    if (!hasQuestion(session)) return "forbidden";
    // With no panel open, do not ask again: the source moves the mark along with the text.
    if (watchers === 0 && visit.answers.answer) return "idle";
    const text = visit.wishes.query;
    const library = page.unrecorded !== "private";
    return { key: JSON.stringify([page.revision, text]), request: { type: "ask", tab, text, library } };
  },

  summary(session, page) {
    const { tab, settings, visit, watchers } = session;
    const { wishes, evidence, answers } = visit;
    if (!wishes.pressed && !isRecorded(session)) return "forbidden";
    const last = answers.summary?.question;
    const isSameEvidence = last?.evidence === evidence;
    const isSamePage = last?.revision === page.revision;
    if (watchers === 0) {
      // With no panel open, highlights are not recomputed for new settings or after the background restarts.
      const isFromBeforeRestart = page.painted && visit.painted.summary === undefined;
      const isPressed = wishes.pressed || (session.press !== undefined && !session.isPageInDoubt);
      if (!isPressed || isFromBeforeRestart || (isSameEvidence && isSamePage)) return "idle";
    }
    if (!wishes.pressed && session.isHostDown) return "idle";
    const question = summaryQuestion(settings, wishes.focus);
    const keyAt = (revision = "") => JSON.stringify([revision, evidence, question]);
    const onlyPageChanged = page.painted && last?.key === keyAt(last?.revision);
    const shown = onlyPageChanged ? replyOf(answers.summary) : undefined;
    return {
      key: keyAt(page.revision),
      request: { type: "summarize", tab, ...question, same_evidence: isSameEvidence && isSamePage },
      keep: shown && {
        picks: shown.picks.filter(isShown),
        publicPicks: shown.public_picks.filter(isShown),
        headings: shown.headings.filter(isShown),
      },
    };
  },

  spots(session, page) {
    const { tab, settings, visit, threads } = session;
    const { spots: isAsked, feedback } = visit.wishes;
    if (spotDisplayAt(page.address, settings) === "off" || !(isHeldForMarks(session) || isAsked))
      return "forbidden";
    if (!isAsked && !isHeld(session)) return "idle";
    const method = settings.salienceMethod;
    const key = JSON.stringify([page.revision, page.comments, threads, method, feedback]);
    const request = { type: "find_passages", tab, method, feedback: feedback || undefined } as const;
    // Ask for a quick answer first, which finds quotations. If that is partial, ask again for the full one.
    const [last, fullKey] = [visit.answers.spots, `${key} in full`];
    const isPartial = last?.question.key === key && replyOf(last)?.partial;
    // Skip the quick answer when a full one is on show, or its cards and comments would vanish for a moment.
    const isUpdate = last?.question.key !== key && listsSomething(last, request.feedback);
    if (isPartial || isUpdate || last?.question.key === fullKey) return { key: fullKey, request };
    return { key, request: { ...request, quick: true } };
  },

  kept(session, page) {
    if (!mayListKept(session)) return "forbidden";
    const { held, watchers, visit, isHostDown, library } = session;
    // A recorded page in a tab that nobody has looked at can wait.
    if (isHostDown || (isRecorded(session) && !held && watchers === 0 && !visit.answers.kept)) return "idle";
    return { key: JSON.stringify([page.revision, library]), request: { type: "get_kept", ...namesOf(page) } };
  },

  /**
   * Asked once per held page, even with no panel open: the host then pushes updates, which the badge needs.
   */
  memory(session) {
    const { tab, held, watchers, visit, settings } = session;
    if (!isRecorded(session)) return "forbidden";
    if (!held?.record || held.refusal || !isHeld(session)) return "idle";
    const copy = `${held.id} `;
    // Otherwise a change of summary length would have the host rank the page of every open tab.
    if (watchers === 0 && visit.answers.memory?.question.key.startsWith(copy)) return "idle";
    const ratio = settings.ratio ?? undefined;
    return { key: `${copy}${ratio}`, request: { type: "get_memory", tab, ratio } };
  },

  related(session, page) {
    const { tab, visit, watchers, isHostDown } = session;
    if (page.unrecorded === "private" || !(isRecorded(session) || visit.wishes.pressed)) return "forbidden";
    if (watchers === 0 || isHostDown || replyOf(visit.answers.summary)?.revision !== page.revision)
      return "idle";
    return { key: page.revision, request: { type: "find_related", tab } };
  },
};

export const TOPICS = Object.keys(NEEDS) as Topic[];

/** Starts and cancels requests to match the session. `attempts` gives the attempt number of a retry. */
export function askWhatIsNeeded(draft: Draft, attempts: Partial<Record<Topic, number>> = {}): void {
  const { page, settings } = draft;
  for (const topic of TOPICS) {
    const need = page && settings.enabled ? NEEDS[topic](draft, page) : "forbidden";
    if (need === "forbidden" || draft.asking[topic]?.revision !== page?.revision) cancel(draft, topic);
    if (need === "forbidden" && draft.visit.answers[topic]) setAnswer(draft, topic, undefined);
    if (!page || typeof need === "string" || need.key === draft.visit.answers[topic]?.question.key) continue;
    // A new question from the user cancels the previous one and is sent at once.
    if (topic === "answer" && need.key !== draft.asking.answer?.key) cancel(draft, topic);
    // One request per topic at a time, so that a dragged slider builds no queue. Topics other than the user's
    // question also wait for the summary.
    if (draft.asking[topic] ?? (topic !== "answer" && draft.asking.summary)) continue;
    const question: Question = {
      ...need,
      topic,
      id: ++draft.lastId,
      revision: page.revision,
      evidence: draft.visit.evidence,
      unit: settings.unit,
      attempt: attempts[topic] ?? 1,
    };
    draft.asking = { ...draft.asking, [topic]: question };
    draft.effects.push({ type: "ask", question });
  }
}

export function cancel(draft: Draft, topic: Topic): void {
  const question = draft.asking[topic];
  if (!question) return;
  draft.asking = { ...draft.asking, [topic]: undefined };
  draft.effects.push({ type: "cancel", question });
}

export function takeAnswer(
  draft: Draft,
  { question, outcome, found }: Extract<Event, { type: "answer" }>,
): void {
  const { topic, id, revision, attempt, keep } = question;
  if (draft.asking[topic]?.id !== id) return;
  draft.asking = { ...draft.asking, [topic]: undefined };
  const value = "value" in outcome ? outcome.value : undefined;
  if (value && !("revision" in value)) return takeTopic(draft);
  if (value?.revision === revision) {
    if ("candidates" in value) return takeCandidates(draft, question, value);
    const before = replyOf(draft.visit.answers.summary);
    const steady = keep && found && before && withPicksKept(value as Summary, before, keep, found);
    if (topic === "summary" && before?.revision !== revision) changeWishes(draft, { current: undefined });
    return setAnswer(draft, topic, { question, value: steady ?? value });
  }
  const fault = draft.held?.refusal ?? ("fault" in outcome ? outcome.fault : CHANGED);
  if (fault.code === "unknown_tab") draft.held = undefined;
  // Both faults are transient: the host cancels work when its copy of the page is replaced.
  const mayPass = fault.code === "unknown_tab" || fault.code === "cancelled";
  if (mayPass && attempt < ATTEMPTS) askWhatIsNeeded(draft, { [topic]: attempt + 1 });
  else setAnswer(draft, topic, { question, fault: mayPass ? CHANGED : fault });
}

/** Whether the answer is whole, has something to show, and was for this feedback. */
function listsSomething(answer: Session["visit"]["answers"]["spots"], feedback: string | undefined): boolean {
  const [reply, request] = [replyOf(answer), answer?.question.request];
  if (!reply || reply.partial || request?.type !== "find_passages" || request.feedback !== feedback)
    return false;
  return reply.passages.length > 0 || Boolean(reply.worth_reading?.length);
}
