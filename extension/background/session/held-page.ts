/** Manages the host's copy of the page (the "held" page): which reports reach it, and when it is released. */
import type { PageReport } from "../../messages/tab";
import { withoutFragment, withoutPostNumber } from "../../sites/address";
import { hasQuestion } from "./query";
import { type Draft, type Event, type HeldPage, isRecorded, type Session } from "./state";

type EventOf<Type> = Extract<Event, { type: Type }>;

/** Whether the user has asked for something that needs the page. Only then is an unrecorded page sent. */
export function isRequested(session: Session): boolean {
  const { pressed, spots } = session.visit.wishes;
  return pressed || spots || hasQuestion(session);
}

/** Whether the held page may be used for marks. One that was sent only to answer a question may not. */
export function isHeldForMarks({ held, visit }: Session): boolean {
  return held !== undefined && (held.record || visit.wishes.pressed);
}

/** Whether the host has the page as it is now. */
export function isHeld({ held, page }: Session): boolean {
  if (!held || held.revision !== page?.revision) return false;
  return held.record || held.comments === page.comments;
}

export function relayReport(draft: Draft, { report, mayRecord, documentId }: EventOf<"report">): void {
  const { held, tab } = draft;
  // A page's last reports can arrive after the first of the page that replaced it.
  const isOtherDocument = held?.documentId !== undefined && held.documentId !== documentId;
  const isLeaving = report.type === "close" || report.type === "away";
  if (isLeaving && (!held || isOtherDocument)) return;

  if (report.type === "close" || !mayRecord) {
    if (held?.record) release(draft);
  } else if (report.type === "page") {
    if (report.record) hold(draft, report, { documentId });
  } else if (!held || isOtherDocument) {
    release(draft);
    draft.effects.push({ type: "ask-resend" });
  } else if (held.record && !held.refusal) {
    draft.effects.push({ type: "tell", message: { ...report, tab } });
    if (report.type === "away") draft.held = { ...held, isRead: false };
    if (report.type === "snapshot") draft.held = { ...held, isRead: true };
  }
}

/** Takes the page that was fetched from the source for a question or a rating. */
export function supply(draft: Draft, { page, mayRecord }: EventOf<"supplied">): void {
  if (!draft.settings.enabled || page.revision !== draft.page?.revision || isHeld(draft)) return;
  const record = page.record && isRecorded(draft) && mayRecord;
  if (record || isRequested(draft)) hold(draft, { ...page, record }, { comments: draft.page.comments });
}

/**
 * Tells the host `away` if the tab has left the held page's address. Firefox may stop the old page's script
 * before it can report that itself.
 */
export function endReadingUnlessAt(draft: Draft, url: string, now: number): void {
  const { held, tab } = draft;
  const addresses = [url, withoutPostNumber(url)].map(withoutFragment);
  if (!held?.isRead || addresses.includes(withoutFragment(held.url))) return;
  draft.held = { ...held, isRead: false };
  draft.effects.push({ type: "tell", message: { type: "away", tab, t: now } });
}

export function release(draft: Draft): void {
  if (draft.held) draft.effects.push({ type: "tell", message: { type: "close", tab: draft.tab } });
  draft.held = undefined;
}

function hold(draft: Draft, page: PageReport, more: Partial<HeldPage>): void {
  draft.held = { id: ++draft.lastId, revision: page.revision, url: page.url, record: page.record, ...more };
  draft.effects.push({ type: "tell", message: { ...page, type: "page", tab: draft.tab } });
}
