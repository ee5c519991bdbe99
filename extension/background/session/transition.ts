/**
 * The session's reducer, a pure function and the only way that a session changes. An event updates the state,
 * and the requests for the host and the paint for the page are then derived from the new state.
 */
import type { TabState } from "../../messages/tab";
import { act, finishPress } from "./actions";
import { endReadingUnlessAt, isRequested, relayReport, release, supply } from "./held-page";
import { beginKeeping, finishKeeping, store, takeQuote } from "./keeping";
import { announceNews } from "./news";
import { paintWhatIsWanted } from "./paint";
import { withoutLibraryAnswer } from "./query";
import { askWhatIsNeeded, cancel, takeAnswer, TOPICS } from "./questions";
import { endEmptyFilter, takeMemory, withoutRelated } from "./recall";
import { changeVisit, changeWishes, type Draft, type Effect, type Event, isRecorded } from "./state";
import { newVisit, NO_WISHES, replyOf, type Session, setAnswer, type Visit } from "./state";

/** Browsers keep about this many pages of a tab in the back/forward cache. */
const MOST_EARLIER = 6;

/** `now` is in milliseconds since 1970. */
export function transition(before: Session, event: Event, now: number): [Session, Effect[]] {
  const draft: Draft = { ...before, effects: [] };
  apply(draft, event, now);
  if (draft.held?.record === false && !isRequested(draft)) release(draft);
  endEmptyFilter(draft);
  askWhatIsNeeded(draft);
  paintWhatIsWanted(draft);
  announceNews(draft);
  const { effects, ...after } = draft;
  return [after, effects];
}

function apply(draft: Draft, event: Event, now: number): void {
  switch (event.type) {
    case "settings":
      draft.settings = event.settings;
      if (event.settings.enabled) return;
      [draft.earlier, draft.press] = [[], undefined];
      return changeVisit(draft, { wishes: NO_WISHES });
    case "watched":
      draft.watchers += event.change;
      return event.change > 0 ? probe(draft) : undefined;
    case "loading":
      draft.isLoading = draft.isPageInDoubt = true;
      draft.heard++; // makes any pending probe stale, since it was for the old page
      return;
    case "address":
      endReadingUnlessAt(draft, event.url, now);
      return draft.watchers > 0 ? probe(draft) : undefined;
    case "retitled":
      return draft.watchers > 0 && !draft.isLoading ? probe(draft) : undefined;
    case "loaded":
      draft.isLoading = false;
      draft.news = undefined; // the browser resets a tab's badge when it loads a page
      if (draft.watchers > 0 || draft.held || isRequested(draft)) probe(draft);
      // A probe would make a blocked page scan itself, so when nothing needs the state, just forget it.
      else if (draft.isPageInDoubt) draft.page = undefined;
      return;
    case "closed":
      return takePage(draft, null);
    case "page":
      // Ignore a stale reply to a probe, as from a page that was frozen: the source has pushed newer state
      // since.
      if ((event.heard ?? draft.heard) !== draft.heard) return;
      if (event.heard !== undefined && !draft.isLoading) draft.isPageInDoubt = false;
      return takePage(draft, event.page);
    case "reached":
      if (event.press !== draft.press) return;
      takePage(draft, event.page);
      return finishPress(draft, event.page);
    case "report":
      return relayReport(draft, event);
    case "supplied":
      return supply(draft, event);
    case "not-held":
      if (!draft.held || draft.held.refusal) return;
      draft.held = event.refusal && { ...draft.held, refusal: event.refusal };
      return;
    case "answer":
      return takeAnswer(draft, event);
    case "memory":
      return takeMemory(draft, event.memory);
    case "rated":
      return changeVisit(draft, { evidence: draft.visit.evidence + 1 });
    case "profile-changed":
      // Drop old answers at once, since a pick's reason may name a word that has just been forgotten.
      draft.earlier = [];
      dropLibraryAnswers(draft);
      draft.threads++;
      for (const topic of ["summary", "kept", "memory"] as const) {
        cancel(draft, topic);
        setAnswer(draft, topic, undefined);
      }
      return changeVisit(draft, { evidence: draft.visit.evidence + 1 });
    case "threads-changed":
      draft.threads++;
      return;
    case "library-changed":
      draft.library++;
      return dropLibraryAnswers(draft);
    case "point": {
      const { layer, start } = event;
      if (layer === "picks") changeWishes(draft, { current: start });
      return changeWishes(draft, { pointed: { layer, start, turn: ++draft.lastId } });
    }
    case "keep":
      return beginKeeping(draft, event);
    case "quoted":
      if (event.quoted) apply(draft, { type: "page", page: event.quoted.page, heard: event.heard }, now);
      return takeQuote(draft, event);
    case "provided":
      return store(draft, event.ticket);
    case "stored":
      return finishKeeping(draft, event.ticket, event.outcome);
    case "host-lost":
      [draft.held, draft.isHostDown] = [undefined, event.isDown];
      return;
    case "host-ready":
      draft.isHostDown = false;
      return dropFailures(draft);
    default:
      return act(draft, event);
  }
}

function probe(draft: Draft): void {
  draft.effects.push({ type: "probe", heard: draft.heard });
}

function takePage(draft: Draft, page: TabState | null): void {
  const wasRecorded = isRecorded(draft);
  draft.page = page;
  // A report from the old page does not end the doubt: it can arrive after navigation has begun.
  draft.isPageInDoubt &&= draft.visit.id === page?.visit;
  draft.heard++;
  if (draft.held?.record && !isRecorded(draft)) release(draft);
  if (draft.visit.id !== (page?.visit ?? "")) return enterVisit(draft, page);
  changeVisit(draft, { address: page?.address ?? "" });
  // After a pause or a block, the page is not sent again just to keep its marks up to date.
  if (wasRecorded && !isRecorded(draft)) changeWishes(draft, { spots: false });
}

/** Switches to the page's visit, new or restored. No request carries over from one article to another. */
function enterVisit(draft: Draft, page: TabState | null): void {
  for (const topic of TOPICS) cancel(draft, topic);
  if (draft.held?.record === false) release(draft);
  draft.news = undefined;
  const { wishes } = draft.visit;
  const visits = [
    ...(wishes.pressed || wishes.query || wishes.feedback ? [draft.visit] : []),
    ...draft.earlier,
  ];
  const known = visits.find(({ id }) => id === page?.visit);
  draft.earlier = visits.filter((visit) => visit !== known).slice(0, MOST_EARLIER);
  // Reset `painted`: commands sent while the page was frozen may never have reached it.
  draft.visit = known ? { ...known, painted: {} } : newVisit(page?.visit, page?.address);
  if (known || !page) return;
  // Pasted feedback survives a reload. A new visit that is already painted was pressed before the background
  // restarted.
  const feedback = visits.find(({ address }) => address === page.address)?.wishes.feedback ?? "";
  changeWishes(draft, { feedback, pressed: page.painted && isRecorded(draft) });
}

/** Drops the answers drawn from the library, which may quote what has just been removed or forgotten. */
function dropLibraryAnswers(draft: Draft): void {
  for (const topic of ["answer", "related"] as const) cancel(draft, topic);
  const without = (visit: Visit) => withoutRelated(withoutLibraryAnswer(visit));
  draft.visit = without(draft.visit);
  draft.earlier = draft.earlier.map(without);
}

/**
 * Drops failed answers once the host runs again, so that they are retried. A failed press is withdrawn
 * instead, so that highlights do not appear by surprise.
 */
function dropFailures(draft: Draft): void {
  // The user's own question waits for them to try again, since its answer would scroll the page.
  for (const topic of TOPICS.filter((each) => each !== "answer")) {
    const answer = draft.visit.answers[topic];
    if (!answer || replyOf<unknown>(answer) || draft.asking[topic]) continue;
    setAnswer(draft, topic, undefined);
    if (topic === "summary") changeWishes(draft, { pressed: false, spots: false, skim: false });
  }
}
