/** What the library page shows, and what it asks of the host. */
import { toFault } from "../../messages/fault";
import { askHost } from "../../messages/host-client";
import { counted } from "../../ui/reactions";
import { saveAs } from "../../ui/save-as";
import { run, say } from "../../ui/tasks";
import type { Entries, Entry, LibraryAnswer, LibraryState, Notes } from "../../wire/library";
import { MAX_ENTRIES } from "../../wire/limits";
import type { Unfinished, UnfinishedPage } from "../../wire/memory";
import { boundsOf, isNarrow, type Narrowing, WHOLE } from "./narrowing";
import { recall, remember } from "./remembering";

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
  isQuestion?: boolean;
  answer?: LibraryAnswer;
}

export interface Shown {
  typed: string;
  narrowing: Narrowing;
  state?: LibraryState;
  listing?: Listing;
  unfinished?: UnfinishedPage[];
  /** Why there is no listing. */
  fault?: string;
}

let shown: Shown = { typed: "", narrowing: WHOLE };
let draw: (shown: Shown) => void;
let pause: ReturnType<typeof setTimeout> | undefined;
let poll: ReturnType<typeof setTimeout> | undefined;
let isLoading = false;
/** Counts the reasons to load. An answer that was asked for before the latest one is dropped. */
let turn = 0;

export function onShown(listener: typeof draw): void {
  draw = listener;
  draw(shown);
}

export function show(changes: Partial<Shown>): void {
  draw((shown = { ...shown, ...changes }));
  if (changes.state?.backlog) poll ??= setTimeout(() => void followBacklog(), BACKLOG_POLL_MS);
}

/** Searches again only at the end, since each search makes the host work at full speed for a while. */
async function followBacklog(): Promise<void> {
  poll = undefined;
  if (document.hidden) return; // coming back loads the page again
  const asked = turn;
  const state = await askHost<LibraryState>({ type: "get_library_state" }).catch(() => undefined);
  if (!state?.backlog) refresh();
  else if (asked === turn && shown.state) show({ state });
}

/** Nothing stays on show, since any of it could be forgotten without our hearing of it. */
export function showFault(fault: string): void {
  show({ fault, state: undefined, listing: undefined, unfinished: undefined });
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
  return { query, entries, more, answer, isQuestion: found.is_question };
}

async function fetchAll(): Promise<Partial<Shown>> {
  const query = shown.typed.trim();
  // As many as are on show, so that a change does not lose the user's place.
  const wanted = Math.max(PAGE_ENTRIES, shown.listing?.query === "" ? shown.listing.entries.length : 0);
  const [listing, state, unfinished] = await Promise.all([
    query ? look(query) : list([], wanted, shown.narrowing),
    askHost<LibraryState>({ type: "get_library_state" }),
    query || isNarrow(shown.narrowing) ? undefined : askHost<Unfinished>({ type: "list_unfinished" }),
  ]);
  return { state, listing, unfinished: unfinished?.pages, fault: undefined };
}

/** One load at a time, so that quick typing queues no searches in the host. */
async function load(fetch: () => Promise<Partial<Shown>>): Promise<void> {
  if (isLoading) return;
  isLoading = true;
  const asked = turn;
  try {
    const changes = await fetch();
    if (asked === turn) show(changes);
  } catch (error) {
    if (asked === turn) showFault(toFault(error).message);
  }
  isLoading = false;
  if (asked !== turn) await load(fetchAll);
}

export function refresh(): void {
  clearTimeout(pause);
  turn++;
  void load(fetchAll);
}

function seek(changes: Partial<Shown>): void {
  show(changes);
  remember(shown);
  clearTimeout(pause);
  pause = setTimeout(refresh, TYPING_PAUSE_MS);
}

export const search = (typed: string) => seek({ typed });
export const narrow = (narrowing: Narrowing) => seek({ narrowing });

/** Brings back what was sought before a reload, unless the user has typed since. */
export async function resume(): Promise<void> {
  const sought = await recall();
  if (!sought || shown.typed) return;
  show(sought);
  refresh();
}

export function loadMore(): void {
  const { listing } = shown;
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
