/** What a source says of its page, and what it is asked to paint. */
import type { Click } from "../wire/camera";
import type { Away, Comments, Page, Selected, Snapshot, Span } from "../wire/page";
import type { Source, Spot, Thread } from "../wire/salience";
import type { Unrecorded } from "./unrecorded";

/** Stands for a formula in a page's text. */
export const FORMULA = "\ufffc";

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
  /** The ids of the comments that can be scrolled to. Others are paged away, collapsed or on another page. */
  shownComments?: string[];
  /** The address of the page with the rest of the comments, where the site keeps them apart. */
  commentsPage?: string;
  unrecorded: Unrecorded | null;
  /** Whether the summary is painted. The source holds this, so it outlives a restart of the background. */
  painted: boolean;
  /** Present in the PDF reader. */
  pdf?: PdfState;
}

/** A PDF's loading state. `file` is its SHA-256, which identifies it under any address. */
export type PdfState =
  | { status: "reading" | "locked" }
  | { status: "failed"; message: string }
  | { status: "ready"; file: string; pageStarts: PageStart[] };

/** The text offset at which a PDF page starts, and that page's number, counting from 1. */
export type PageStart = [offset: number, page: number];

export function pageAt(starts: readonly PageStart[], offset: number): number | undefined {
  return (starts.findLast(([start]) => start <= offset) ?? starts[0])?.[1];
}

/** The number of the PDF page that holds this offset. Undefined for a web page. */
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

/** Every report that reading produces, including the clicks that calibrate gaze. */
export type ReadingReport = Report | Click;

/** Text to find again in a page. Its old offset and its context decide between equal wordings. */
export interface Quote {
  text: string;
  start: number;
  before?: string;
  after?: string;
  /** When keeping: the passage extends to the end of this second quote. */
  through?: Quote;
}

export type WholeQuote = Required<Omit<Quote, "through">>;

/** More like this, less like this, or neither after all. */
export type Rating = 1 | -1 | 0;

/** What goes with one highlight. */
export interface HighlightNote {
  /** The pick's start offset, which identifies it in a rating. */
  pick: number;
  /** The rating that "Undo" goes back to. It is never shown in the page. */
  liked: boolean;
  /** The highlight is the pick's context and not the pick itself, so its tint is lighter. */
  supporting?: boolean;
}

/** The public picks, which an empty profile would give. Page scripts can read these. */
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

/** The spots from the page's own comments. Page scripts can read these. */
export interface SpotPaint {
  /** The spots to tint. */
  spots: Spot[];
  /** The spots that get a mark in the margin, and their sources. */
  margin?: Discussion;
  /** The user asked for them, so they stay on a blocked page too. */
  asked?: boolean;
}

/** A group of private marks that is switched on, replaced and cleared as a whole. */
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

/** The kept passage's id, or a reason for refusing that can be shown to the user. */
export type KeepOutcome = { uuid: string } | { refusal: string };

/** A passage as it stands in the page now. `quote` is null if it is gone. */
export interface Quoted {
  page: TabState;
  lang: string;
  quote: WholeQuote | null;
}
