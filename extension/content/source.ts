/** What a web page and a PDF have in common. All else in a tab is written against this. */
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
  /** Reads the document. Gives the last scan itself if nothing has changed, and nothing once `signal` fires. */
  scan(signal: AbortSignal): Promise<Scan | undefined>;
  /** At a press that finds no article. True if the next scan has something else to offer. */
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
  /** Asks for a rescan once the document is quiet; `soon`, however long the last one took. */
  request(when?: "soon"): void;
}

/** One reading of the document, under the address that it had then. */
export interface Scan {
  address: string;
  /** Changes with the address or the text. */
  revision: string;
  /** As it is now, since an app may set its title after its text. */
  title(): string;
  lang: string;
  article: Article;
  /** Of a web page. */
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
  /** All that have shown during the visit. */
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

/** The text, and the ways between its offsets (UTF-16 units) and the screen. */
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

/** The article with all the text around it. Its quotes start at `OUTSIDE` or later, and the article draws its spans. */
export interface Surroundings {
  quoteOf(range: Range): WholeQuote | null;
  /** What is stored of a quote that `quoteOf` gave. */
  passageAt(quote: Quote): WholeQuote | null;
  /** For a stored passage. */
  find(quote: Quote): Span | null;
}

export type Pace = "smooth" | "instant";

export interface Screen {
  /** What shows now. Word boxes are needed only for gaze. */
  look(withWords: boolean): Work<Seen>;
  /** The same, roughly and cheaply, for text on the move. */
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
