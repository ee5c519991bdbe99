/** What the user types into the panel's box. The host says whether it is a question or a topic. */
import type { Answered, Candidate } from "../../wire/answers";
import { MAX_QUERY_CHARS } from "../../wire/limits";
import { changeWishes, type Draft, isRecorded, type Question, replyOf } from "./state";
import { type Session, setAnswer, type Visit } from "./state";

/** The box holds a question, or a text that the host has not judged yet. */
export function hasQuestion({ visit: { wishes } }: Session): boolean {
  return wishes.query !== wishes.focus && wishes.query.length <= MAX_QUERY_CHARS;
}

/** The same question again goes to its next candidate, or after a failure tries again. */
export function submit(draft: Draft, text: string): void {
  const { wishes, answers } = draft.visit;
  const reply = replyOf(answers.answer);
  if (text === wishes.query && reply) return goToCandidate(draft, (wishes.candidate ?? 0) + 1);
  setAnswer(draft, "answer", undefined);
  // The last topic holds until the host has spoken, so that the summary changes once and not twice.
  changeWishes(draft, { query: text, candidate: undefined, focus: text && wishes.focus });
}

/** `index` wraps around at both ends. */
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
  // A page that is not recorded has no summary to steer until one is asked for, which a topic does.
  changeWishes(draft, { focus: query, pressed: pressed || !isRecorded(draft) });
}

/** Only a question's first reply scrolls. A later one comes because the page changed, and the user has moved on. */
export function takeCandidates(draft: Draft, question: Question, reply: Answered): void {
  const { wishes, answers } = draft.visit;
  setAnswer(draft, "answer", { question, value: reply });
  changeWishes(draft, { focus: "" });
  if (!answers.answer) return reply.found ? goToCandidate(draft, 0) : undefined;
  const marked = bestLineOf(replyOf(answers.answer)?.candidates[wishes.candidate ?? -1]);
  const same = reply.candidates.findIndex((each) => bestLineOf(each)?.text === marked?.text);
  changeWishes(draft, { candidate: same >= 0 ? same : reply.found ? 0 : undefined });
}

/** The library's answer may quote what has just gone. The page's candidates stay while it is asked again. */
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
