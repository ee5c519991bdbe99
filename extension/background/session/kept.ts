/** The passages that the user has kept of the page: when they are looked up, and how they are listed. */
import type { TabState } from "../../messages/tab";
import type { PlacedKept } from "../../messages/view";
import type { Kept } from "../../wire/library";
import { MAX_TITLE_CHARS, MAX_URL_CHARS } from "../../wire/limits";
import type { Span } from "../../wire/page";
import { isRecorded, type Session } from "./state";

/**
 * Whether kept passages may be looked up. That tells the host the page's address, so on an unrecorded page it
 * waits for a press or a newly kept passage.
 */
export function mayListKept(session: Session): boolean {
  const { page, visit } = session;
  if (page?.unrecorded === "private" || (page?.pdf && page.pdf.status !== "ready")) return false;
  return isRecorded(session) || visit.wishes.pressed || visit.wishes.kept;
}

/**
 * Pairs passages with their spans, in reading order. One that was not found comes last, or is dropped if it
 * may belong to another article.
 */
export function placeKept(passages: readonly Kept[], spans: readonly (Span | null)[]): PlacedKept[] {
  return passages
    .map((passage, index) => ({ ...passage, span: spans[index] ?? null }))
    .filter(({ span, elsewhere }) => span ?? !elsewhere)
    .sort((one, other) => (one.span?.[0] ?? Number.MAX_VALUE) - (other.span?.[0] ?? Number.MAX_VALUE));
}

/** The URL, title and file hash that identify an article to the host, cut to the protocol's limits. */
export function namesOf({ address, title, pdf }: TabState) {
  const file = pdf?.status === "ready" ? pdf.file : undefined;
  return {
    url: address.slice(0, MAX_URL_CHARS),
    title: title.slice(0, MAX_TITLE_CHARS).toWellFormed(),
    file,
  };
}
