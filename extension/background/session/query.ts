/** What the user types into the panel's box. The host says whether it is a question or a topic. */
import type { Answered, Candidate } from "../../wire/answers";
import { MAX_QUERY_CHARS } from "../../wire/limits";
import { changeWishes, type Draft, isRecorded, type Question, replyOf } from "./state";
import { type Session, setAnswer, type Visit } from "./state";

/** Whether the box holds a question, or a text that the host has not classified yet. */
export function hasQuestion({ visit: { wishes } }: Session): boolean {
  return wishes.query !== wishes.focus && wishes.query.length <= MAX_QUERY_CHARS;
}

/** Submits the box's text. Repeating a question goes to its next candidate, or retries after a failure. */
export function submit(draft: Draft, text: string): void {
  const { wishes, answers } = draft.visit;
  const reply = replyOf(answers.answer);
  if (text === wishes.query && reply) return goToCandidate(draft, (wishes.candidate ?? 0) + 1);
  setAnswer(draft, "answer", undefined);
  // Keep the last topic until the host has classified the new text, so that the summary changes only once.
  changeWishes(draft, { query: text, candidate: undefined, focus: text && wishes.focus });
}

/** Marks the answer's candidate at `index`, which wraps around at both ends, and scrolls to it. */
export function goToCandidate(draft: Draft, index: number): void {
  const { candidates = [] } = replyOf(draft.visit.answers.answer) ?? {};
  const candidate = (index + candidates.length) % candidates.length;
  const line = bestLineOf(candidates[candidate]);
  if (!line) return;
  changeWishes(draft, { candidate });
  draft.effects.push({ type: "reveal-quote", quote: { text: line.text, start: line.start }, mark: false });
}

export function takeTopic(draft: Draft): void {
  const { query, pressed } = draft.visit.wishes;
  // An unrecorded page has no summary until one is asked for, so there a topic counts as a press.
  changeWishes(draft, { focus: query, pressed: pressed || !isRecorded(draft) });
}

/**
 * Stores the reply to a question. Only the first reply scrolls: a later one comes from a change in the page,
 * when the user has moved on.
 */
export function takeCandidates(draft: Draft, question: Question, reply: Answered): void {
  const { wishes, answers } = draft.visit;
  setAnswer(draft, "answer", { question, value: reply });
  changeWishes(draft, { focus: "" });
  if (!answers.answer) return reply.found ? goToCandidate(draft, 0) : undefined;
  const marked = bestLineOf(replyOf(answers.answer)?.candidates[wishes.candidate ?? -1]);
  const same = reply.candidates.findIndex((each) => bestLineOf(each)?.text === marked?.text);
  changeWishes(draft, { candidate: same >= 0 ? same : reply.found ? 0 : undefined });
}

/**
 * Drops the library's part of the answer, which may quote something just removed. Blanking the key has the
 * question asked again, and the page's candidates stay meanwhile.
 */
export function withoutLibraryAnswer(visit: Visit): Visit {
  const { answer } = visit.answers;
  if (!answer || !("value" in answer) || !answer.value.library) return visit;
  const outdated = {
    question: { ...answer.question, key: "" },
    value: { ...answer.value, library: undefined },
  };
  return { ...visit, answers: { ...visit.answers, answer: outdated } };
}

function bestLineOf(candidate: Candidate | undefined) {
  return candidate?.lines[candidate.best];
}
