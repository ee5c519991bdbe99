/** What the user does: pressing the button, and using the panel. */
import { picksOf } from "../../messages/outline";
import type { TabState } from "../../messages/tab";
import { type Action, isEmpty, shownSections } from "../../messages/view";
import { listedSummary } from "./listed";
import { goToCandidate, submit } from "./query";
import { listedPassedOver } from "./recall";
import { changeVisit, changeWishes, type Draft, isPainted, isRecorded, replyOf, setAnswer } from "./state";

export function act(draft: Draft, action: Action): void {
  if (!draft.settings.enabled) return;
  switch (action.type) {
    case "press":
      return press(draft);
    case "wish": {
      const { skim, spots } = action.wishes;
      if (skim && !draft.visit.wishes.pressed) press(draft);
      if (spots && !replyOf(draft.visit.answers.spots)) setAnswer(draft, "spots", undefined);
      return changeWishes(draft, action.wishes);
    }
    case "ask":
      return submit(draft, action.text);
    case "go-to-candidate":
      return goToCandidate(draft, action.index);
    case "want-box":
      draft.isBoxWanted = action.isWanted;
      return;
    case "preview":
      draft.settings = { ...draft.settings, ...action.options };
      return;
    case "go-to-pick":
      changeWishes(draft, { current: action.pick.start });
      draft.effects.push({ type: "reveal-quote", quote: action.pick, mark: true });
      return;
    case "step": {
      const { wishes } = draft.visit;
      const sections = shownSections(
        listedSummary(draft)?.sections ?? [],
        wishes,
        listedPassedOver(draft) ?? [],
      );
      const [picks, { current }] = [picksOf(sections), wishes];
      const pick =
        action.direction === "next"
          ? (picks.find(({ start }) => start > (current ?? -1)) ?? picks[0])
          : (picks.findLast(({ start }) => start < (current ?? 0)) ?? picks.at(-1));
      return pick && act(draft, { type: "go-to-pick", pick });
    }
    case "record-visit":
    case "reveal":
    case "go-to-comment":
      draft.effects.push({ type: "command", command: action });
  }
}

/**
 * Completes a press once the source has reported its state: clears a painted summary, or else asks for one.
 */
export function finishPress(draft: Draft, page: TabState | null): void {
  draft.press = undefined;
  if (page?.painted) takeBack(draft);
  else if (page) changeWishes(draft, { pressed: true, spots: true });
}

function press(draft: Draft): void {
  const { wishes, answers, evidence } = draft.visit;
  const listed = replyOf(answers.summary);
  if (isPainted(draft)) return takeBack(draft);
  if (wishes.pressed && !draft.isPageInDoubt) {
    if (draft.asking.summary) return;
    // With "panel only" nothing is painted, but a second press must still release an unrecorded page.
    if (listed && !isEmpty(listed) && !isRecorded(draft)) return takeBack(draft);
  }
  // Recompute a listed summary, since the user has read more meanwhile. Retry a failed one.
  changeVisit(draft, { evidence: evidence + 1 });
  if (!listed) setAnswer(draft, "summary", undefined);
  draft.press = ++draft.lastId;
  draft.effects.push({ type: "reach", press: draft.press });
}

function takeBack(draft: Draft): void {
  changeWishes(draft, { pressed: false, spots: false, skim: false, kept: false });
  // Clear a question and its answer's mark. Keep a topic, which still steers the panel's list.
  submit(draft, draft.visit.wishes.focus);
}
