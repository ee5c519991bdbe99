/** What the library page shows, and what it asks of the host. */
import { signal } from "@preact/signals";

import { HostError, toFault } from "../../messages/fault";
import { askHost } from "../../messages/host-client";
import { counted } from "../../ui/reactions";
import { saveAs } from "../../ui/save-as";
import { host } from "../../ui/state/host";
import { run, say } from "../../ui/tasks";
import type { Entries, Entry, LibraryAnswer, LibraryState, Notes } from "../../wire/library";
import { MAX_ENTRIES } from "../../wire/limits";
import type { Unfinished, UnfinishedPage } from "../../wire/memory";
import { boundsOf, isNarrow, type Narrowing, WHOLE } from "./narrowing";
import { recall, remember, type Sought } from "./remembering";

const PAGE_ENTRIES = 30;
const TYPING_PAUSE_MS = 150;
const BACKLOG_POLL_MS = 5000;
const NOTES_MS = 300_000;

export interface Listing {
  /** What these entries answer, which lags behind what is typed. Empty for the whole library. */
  query: string;
  entries: Entry[];
  more: boolean;
  /** The site and dates that a list without a query was narrowed to. */
  narrowing?: Narrowing;
  /** The words of the query that were looked for. */
  words?: string[];
  isQuestion?: boolean;
  answer?: LibraryAnswer;
}

export interface Library {
  state?: LibraryState;
  listing?: Listing;
  unfinished?: UnfinishedPage[];
  /** Why there is no listing. */
  fault?: string;
}

export const library = signal<Library>({});
/** What the user is looking for. */
export const sought = signal({ typed: "", narrowing: WHOLE });

let pause: ReturnType<typeof setTimeout> | undefined;
let poll: ReturnType<typeof setTimeout> | undefined;
let isLoading = false;
/** Counts refreshes, so that a stale reply can be dropped. */
let turn = 0;

library.subscribe(({ state }) => {
  if (state?.backlog) poll ??= setTimeout(() => void followBacklog(), BACKLOG_POLL_MS);
});

/**
 * Polls the indexing backlog. It searches again only when that has cleared, since each search costs the host
 * much CPU.
 */
async function followBacklog(): Promise<void> {
  poll = undefined;
  if (document.hidden) return; // returning to the page refreshes it, which restarts the polling
  const asked = turn;
  const state = await askHost<LibraryState>({ type: "get_library_state" }).catch(() => undefined);
  if (!state?.backlog) refresh();
  else if (asked === turn && library.value.state) library.value = { ...library.value, state };
}

/** Adds to `entries` until there are `wanted`, or no more. */
async function list(entries: Entry[], wanted: number, narrowing: Narrowing): Promise<Listing> {
  const limit = Math.min(wanted - entries.length, MAX_ENTRIES);
  const page = await askHost<Entries>({
    type: "list_library",
    offset: entries.length,
    limit,
    ...boundsOf(narrowing),
  });
  const all = [...entries, ...page.entries];
  const isShort = page.more && page.entries.length > 0 && all.length < wanted;
  return isShort ? list(all, wanted, narrowing) : { query: "", entries: all, more: page.more, narrowing };
}

async function look(query: string): Promise<Listing> {
  const found = await askHost<Entries>({ type: "search_library", query });
  const { entries, more, answer } = found;
  return { query, entries, more, answer, words: found.sought, isQuestion: found.is_question };
}

async function fetchAll(): Promise<Library> {
  if (host.value.fault) throw new HostError(host.value.fault);
  const { typed, narrowing } = sought.value;
  const [query, shown] = [typed.trim(), library.value];
  // As many as are on show, so that a change does not lose the user's place.
  const wanted = Math.max(PAGE_ENTRIES, shown.listing?.query === "" ? shown.listing.entries.length : 0);
  const [listing, state, unfinished] = await Promise.all([
    query ? look(query) : list([], wanted, narrowing),
    askHost<LibraryState>({ type: "get_library_state" }),
    query || isNarrow(narrowing) ? undefined : askHost<Unfinished>({ type: "list_unfinished" }),
  ]);
  return { state, listing, unfinished: unfinished?.pages, fault: undefined };
}

/** One load at a time, so that quick typing queues no searches in the host. */
async function load(fetch: () => Promise<Library>): Promise<void> {
  if (isLoading) return;
  isLoading = true;
  const asked = turn;
  try {
    const changes = await fetch();
    if (asked === turn) library.value = { ...library.value, ...changes };
  } catch (error) {
    // Clear the page: without the host, anything on it could be forgotten without our being told.
    if (asked === turn) library.value = { fault: toFault(error).message };
  }
  isLoading = false;
  if (asked !== turn) await load(fetchAll);
}

export function refresh(): void {
  clearTimeout(pause);
  turn++;
  void load(fetchAll);
}

export function seek(changes: Partial<Sought>): void {
  sought.value = { ...sought.value, ...changes };
  remember(sought.value);
  clearTimeout(pause);
  pause = setTimeout(refresh, TYPING_PAUSE_MS);
}

/** Restores the search from before a reload, unless the user has typed since. */
export async function resume(): Promise<void> {
  const earlier = await recall();
  if (!earlier || sought.value.typed) return;
  sought.value = earlier;
  refresh();
}

export function loadMore(): void {
  const { listing } = library.value;
  if (!listing?.more || listing.query) return;
  const { entries, narrowing = WHOLE } = listing;
  void load(async () => ({ listing: await list(entries, entries.length + PAGE_ENTRIES, narrowing) }));
}

export function downloadNotes(): void {
  run(async () => {
    say("Writing your notes…");
    const { zip, files } = await askHost<Notes>({ type: "get_notes" }, NOTES_MS);
    const bytes = await (await fetch(`data:application/zip;base64,${zip}`)).blob();
    saveAs(bytes, "dwellmark-notes.zip");
    return `Your download holds ${counted(files, "Markdown file")}, one for each article.`;
  });
}
