/** The interface that a web page and a PDF share. The rest of the content script is written against it. */
import type { FrameBox } from "../messages/frames";
import type { PageReport, PdfState, Quote, WholeQuote } from "../messages/tab";
import type { PrivateSign } from "../messages/unrecorded";
import { MAX_LANG_CHARS, MAX_THREAD_URL_CHARS, MAX_TITLE_CHARS, MAX_URL_CHARS } from "../wire/limits";
import type { Block, Comment, Span, WordBox } from "../wire/page";
import type { Work } from "./scheduling/slices";

/** Offsets from here on, past the end of any text, are those of passages kept outside the article. */
export const OUTSIDE = 2 ** 24;

export interface Source {
  address(): string;
  /**
   * Reads the document. Returns the previous scan if nothing has changed, and undefined once `signal` fires.
   */
  scan(signal: AbortSignal): Promise<Scan | undefined>;
  /** Offers the selection as the article, after a press found none. True if that may change the next scan. */
  useSelection(): boolean;
  showsSensitiveField(): boolean;
  /** Tells the listener of changes until the signal fires. */
  watch(listener: ChangeListener, signal: AbortSignal): Changes;
}

export interface ChangeListener {
  rescan: () => void;
  /** Something may have moved or covered the text. It is called often, so it must be cheap. */
  stirred: () => void;
}

export interface Changes {
  /** Whether the last scan is out of date. */
  readonly pending: boolean;
  /** Asks for a rescan once the document is quiet. `soon` skips the pause that follows a slow scan. */
  request(when?: "soon"): void;
}

/** One reading of the document, under the address that it had then. */
export interface Scan {
  address: string;
  /** Changes with the address or the text. */
  revision: string;
  /** The current title, read on demand since a single-page app may set it after the text. */
  title(): string;
  lang: string;
  article: Article;
  /** The text around the article. Absent for a PDF. */
  surroundings?: Surroundings;
  /** False for applications, indexes and other pages without running prose. */
  hasProse: boolean;
  /** The article is the opening post of a forum thread. */
  isThread: boolean;
  /** On a link aggregator's thread: the http(s) address of the article under discussion. */
  subject?: string;
  /** The address that the page claims as its own. */
  canonical?: string;
  /** The address of the page with the rest of the comments, where the site keeps them apart. */
  commentsPage?: string;
  /** All comments that have been shown during the visit. */
  comments: Comment[];
  /** The live elements of those that show now, by id. */
  commentElements: Map<string, Element>;
  shadowRoots: readonly ShadowRoot[];
  /** What the document itself shows of being private. Its address and its fields are judged apart. */
  signs?: readonly PrivateSign[];
  pdf?: PdfState;
  /** The address of the frame that holds the article, if one does. */
  frameAddress?: string;
  /** Present when `comments` includes those of frames. */
  withoutFrames?: Scan;
  /** Scrolls to a frame's comment, from inside that frame. Gives its box there. */
  revealInFrame?: (comment: string) => Promise<FrameBox | undefined>;
}

/** The article's text, and the mapping between its offsets (UTF-16 units) and the screen. */
export interface Article {
  text: string;
  blocks: readonly Block[];
  /** What the author set in bold, in order. */
  strong: Span[];
  /** The TeX of the formulas that have some, by their offsets. */
  formulas?(): ReadonlyMap<number, string>;
  /** For painting: as much of the span as is drawn. */
  ranges(span: Readonly<Span>): Range[];
  /** The part of the text that lies inside a selection, if any. */
  spanOf(range: Range): Span | null;
  /** Scrolls the span into view. */
  reveal(span: Span, pace?: Pace): void;
  screen(): Screen;
}

/**
 * All of a page's text, for passages outside the article. Their offsets start at `OUTSIDE`, and
 * `Article.ranges` accepts their spans too.
 */
export interface Surroundings {
  quoteOf(range: Range): WholeQuote | null;
  /** What is stored of a quote that `quoteOf` gave. */
  passageAt(quote: Quote): WholeQuote | null;
  /** Finds a stored passage. */
  find(quote: Quote): Span | null;
}

export type Pace = "smooth" | "instant";

export interface Screen {
  /** What shows now. Word boxes are needed only for gaze. */
  look(withWords: boolean): Work<Seen>;
  /** A rough, cheap `look`, for use while scrolling. */
  glance(): Seen;
}

export interface Seen {
  visible: Span[];
  words: WordBox[];
}

export function pageReport(scan: Scan, record: boolean): PageReport {
  const { revision, address, article, comments, isThread } = scan;
  return {
    type: "page",
    revision,
    url: address.slice(0, MAX_URL_CHARS),
    canonical: scan.canonical?.slice(0, MAX_THREAD_URL_CHARS),
    title: scan.title().slice(0, MAX_TITLE_CHARS).toWellFormed(),
    lang: scan.lang.slice(0, MAX_LANG_CHARS).toWellFormed(),
    text: article.text.toWellFormed(),
    blocks: article.blocks.map(({ start, end, kind, level }) => ({ start, end, kind, level })),
    strong: article.strong,
    comments,
    is_thread: isThread,
    file: scan.pdf?.status === "ready" ? scan.pdf.file : undefined,
    record,
  };
}

/** The length and a 32-bit FNV-1a hash. `crypto.subtle` is missing on plain http pages. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `${text.length.toString(36)}-${(hash >>> 0).toString(36)}`;
}
