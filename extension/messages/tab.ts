/** What a source says of its page, and what it is asked to paint. */
import type { Click } from "../wire/camera";
import type { Away, Comments, Page, Selected, Snapshot, Span } from "../wire/page";
import type { Source, Spot, Thread } from "../wire/salience";
import type { Unrecorded } from "./unrecorded";

type WithoutTab<Message> = Message extends unknown ? Omit<Message, "tab"> : never;

export interface TabState {
  /**
   * Names one stay on one article. It outlasts edits to the text and the back/forward cache, and changes with
   * a reload or when another article takes this one's place. What the user asked for ends with it.
   */
  visit: string;
  /** Changes with the text, so offsets hold for one revision only. */
  revision: string;
  address: string;
  title: string;
  /** A fingerprint of the comments, which changes when they do. */
  comments: string;
  /** The ids of those that can be gone to. Others have been paged away or folded shut, or are on another page. */
  shownComments?: string[];
  /** The address of the page with the rest of the comments, where the site keeps them apart. */
  commentsPage?: string;
  unrecorded: Unrecorded | null;
  /** Whether the summary is painted. The source holds this, so it outlives a restart of the background. */
  painted: boolean;
  /** Present in the PDF reader. */
  pdf?: PdfState;
}

/** `file` is its SHA-256, by which it is known under any address. */
export type PdfState =
  | { status: "reading" | "locked" }
  | { status: "failed"; message: string }
  | { status: "ready"; file: string; pageStarts: PageStart[] };

/** From this offset of the text on, it is printed on this page. The first page is 1. */
export type PageStart = [offset: number, page: number];

export function pageAt(starts: readonly PageStart[], offset: number): number | undefined {
  return (starts.findLast(([start]) => start <= offset) ?? starts[0])?.[1];
}

/** Undefined for a web page. */
export function pageOf(state: TabState | null | undefined, offset: number): number | undefined {
  return state?.pdf?.status === "ready" ? pageAt(state.pdf.pageStarts, offset) : undefined;
}

export type ThreadReport = Pick<Thread, "url" | "about" | "comments">;

export type PageReport = WithoutTab<Page>;

/**
 * Sent only for a recorded page that has been looked at. The background adds the tab's id and passes it on.
 * `close` says that the last page sent is gone or is no longer recorded.
 */
export type Report = WithoutTab<Page | Comments | Snapshot | Away | Selected> | { type: "close" };

/** All that comes of reading. */
export type ReadingReport = Report | Click;

/** A passage to find again. Its old place and the text on either side decide between equal wordings. */
export interface Quote {
  text: string;
  start: number;
  before?: string;
  after?: string;
  /** For keeping: the passage runs on to the end of this one. */
  through?: Quote;
}

export type WholeQuote = Required<Omit<Quote, "through">>;

/** More like this, less like this, or neither after all. */
export type Rating = 1 | -1 | 0;

/** What goes with one highlight. */
export interface HighlightNote {
  /** Names the pick in a rating. */
  pick: number;
  /** The rating that "Undo" goes back to. It is never shown in the page. */
  liked: boolean;
  /** It is that pick's context, so its tint is lighter. */
  supporting?: boolean;
}

/** A stranger's picks: the page's scripts can read these. */
export interface SummaryPaint {
  spans: Span[];
  /** One for each span. */
  notes?: HighlightNote[];
  /** Dim all of the article but the picks and the headings. */
  skim?: boolean;
}

export interface Discussion {
  spots: Spot[];
  sources: Source[];
}

/** What the page's own comments give: its scripts can read these. */
export interface SpotPaint {
  /** To be tinted. */
  spots: Spot[];
  /** To get a mark in the margin. */
  margin?: Discussion;
  /** The user asked for them, so they stay on a blocked page too. */
  asked?: boolean;
}

/** Each is switched on, replaced and taken off as a whole. */
export type PrivateLayer = "picks" | "outside" | "kept" | "answer" | "recalled";

export type PrivateLook =
  | "recalled"
  | "discussed"
  | "removed"
  | "supporting"
  | "pick"
  | "kept"
  | "around-answer"
  | "answer"
  | "current";

/** A mark that comes from the profile, the library or another site, and that the page must not read or find. */
export interface PrivateMark {
  span: Span;
  look: PrivateLook;
}

/** A refusal is fit to show. */
export type KeepOutcome = { uuid: string } | { refusal: string };

/** A passage as it stands in the page now. `quote` is null if it is gone. */
export interface Quoted {
  page: TabState;
  lang: string;
  quote: WholeQuote | null;
}
