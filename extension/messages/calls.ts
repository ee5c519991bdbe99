/** Every call between the extension's own parts: its name, what it sends and what it is answered with. */
import type { Desktop } from "../screen/desktop";
import type { PageCommand } from "../ui/shortcuts";
import type { Click, Gaze } from "../wire/camera";
import type { Span } from "../wire/page";
import type { Ready } from "../wire/session";
import type { FrameBox, FrameReading } from "./frames";
import type { HostReply, Unnumbered } from "./host-messages";
import type { KeepOutcome, PrivateLayer, PrivateMark, Quoted, ThreadReport } from "./tab";
import type { SpotPaint, Quote, Rating, Report, SummaryPaint, TabState } from "./tab";
import type { Action } from "./view";

export interface Call<Fields = unknown, Answer = void> {
  fields: Fields;
  answer: Answer;
}

type Reporting<Type extends Report["type"]> = Call<Omit<Extract<Report, { type: Type }>, "type">>;

/** From the background to the source in a tab. A call that names a stale revision does nothing. */
export interface SourceCalls {
  /** Reads the page now if need be. At a press, a selection stands in for a missing article. */
  "get-state": Call<{ pressed?: true }, TabState>;
  /** The page's full report, recorded or not. The background passes on an unrecorded one only on request. */
  "get-page": Call<unknown, Extract<Report, { type: "page" }> | null>;
  /** Finds quotes in the current text. A span is null if its quote is gone. */
  locate: Call<{ quotes: Quote[]; mayBeEdited?: true }, { revision: string; spans: (Span | null)[] }>;
  "paint-summary": Call<{ revision: string } & SummaryPaint>;
  "paint-spots": Call<{ revision: string } & SpotPaint>;
  /**
   * Sets a private layer, which shows the canvas even if `marks` is empty. No `marks` clears it, at any
   * revision.
   */
  "paint-private": Call<{ revision: string; layer: PrivateLayer; marks?: PrivateMark[] }>;
  /** Answered at once. The source itself tells the user how it went. */
  "keep-selection": Call<unknown, true>;
  /** Finds a passage that is to be kept, with the text around it. */
  quote: Call<{ quote: Quote }, Quoted>;
  /** Takes off the summary, the skim and the current pick's mark, whatever the revision. */
  "clear-summary": Call;
  /** Scrolls to the span, and with `mark` paints it as current. */
  reveal: Call<{ revision: string; span: Span; mark?: boolean }>;
  /**
   * Scrolls to a comment. The back button then leads to the spot `from`, or by default to where the user was.
   */
  "go-to-comment": Call<{ revision: string; comment: string; from?: Span }>;
  /** Records this visit, although the page looks private. */
  "record-visit": Call;
  /** Whether this is the active tab of the focused window. The page cannot tell: our panel takes its focus. */
  attend: Call<{ attended: boolean }>;
  /** The host has lost the page: report it again, if it is recorded. */
  resend: Call;
  "resend-thread": Call;
  "refresh-frames": Call;
  "window-moved": Call;
  gaze: Call<Omit<Gaze, "type">>;
}

/** From a source to the background, which takes none of them on trust: see background/gates.ts. */
export interface TabCalls {
  /** Sent whenever the state changes, recorded or not. */
  state: Call<{ state: TabState }>;
  page: Reporting<"page">;
  comments: Reporting<"comments">;
  snapshot: Reporting<"snapshot">;
  away: Reporting<"away">;
  selected: Reporting<"selected">;
  close: Reporting<"close">;
  /**
   * A click, for calibrating the gaze tracker. It reaches the host with no tab, and says nothing of the page.
   */
  click: Call<Omit<Click, "type">>;
  /** From a thread about an article elsewhere. `followedAt` is when the user pressed its link to that article. */
  thread: Call<ThreadReport & { followedAt?: number }>;
  /** `pick` comes from the HighlightNote. Answered with whether the rating was saved. */
  "rate-highlight": Call<{ pick: number; rating: Rating }, boolean>;
  keep: Call<{ quote: Quote }, KeepOutcome>;
  /** Answered with whether it was done. The ids are random, so a source knows only those of its own page. */
  "change-kept": Call<{ uuid: string; change: "remove" | "restore" | "note" }, boolean>;
  /** The user clicked a private mark, which only the panel may explain. */
  point: Call<{ layer: PrivateLayer; start: number }>;
  "previous-highlight": Call;
  /** The commands whose keys the page listens for itself. */
  "get-page-commands": Call<unknown, PageCommand[]>;
  /** Sent once, with the first paint that the page can read. */
  "add-paint-styles": Call;
  "get-attended": Call<unknown, boolean>;
  "get-desktop": Call<unknown, Desktop | undefined>;
  /** Puts the frame script into the frame with this key, and answers with the browser's number for it. */
  "open-frame": Call<{ key: string }, number | undefined>;
  "read-frame": Call<{ frame: number }, FrameReading | undefined>;
  "reveal-in-frame": Call<{ frame: number; comment: string }, FrameBox | undefined>;
  /** Answered with whether any frame of the tab shows a password or payment field. */
  "find-frame-fields": Call<unknown, boolean>;
  /** From a frame whose comments or fields have changed. It carries nothing of the frame. */
  "frame-changed": Call;
}

/** From the background to a comment frame, on behalf of its page, which must not overhear them. */
export type FrameCalls = Pick<TabCalls, "read-frame" | "reveal-in-frame">;

/** From the extension's own pages to the background. A content script gets no answer. */
export interface PageCalls {
  "ask-host": Call<{ request: Unnumbered; timeoutMs?: number }, HostReply>;
  "tell-host": Call<{ message: Unnumbered }>;
  "check-host": Call<{ afresh?: boolean }, Ready>;
  act: Call<{ tab: number; action: Action }>;
  /** Rates a pick. Fails if it is no longer on the page. */
  rate: Call<{ tab: number; quote: Quote; rating: Rating }>;
  "keep-pick": Call<{ tab: number; quote: Quote }>;
  /** Scrolls a tab that has just been opened to a passage from the library, and marks it. */
  "show-passage": Call<{ tab: number; quote: Quote }>;
  /** Gives the PDF reader the file, if the tab's cache had it. */
  "take-pdf": Call<{ tab: number; address: string }, HandedPdf | undefined>;
}

export interface HandedPdf {
  /** The file as a `data:` URL. */
  data: string;
  /** Its Content-Disposition header. */
  disposition?: string;
}

export type CallMap<Calls> = { [Name in keyof Calls]: Call<unknown, unknown> };

/** A call as it is sent: its name in `type`, and its fields. */
export type Message<Calls extends CallMap<Calls>, Name extends keyof Calls = keyof Calls> = {
  [Each in Name]: { type: Each } & Calls[Each]["fields"];
}[Name];

export type Answer<
  Calls extends CallMap<Calls>,
  Sent extends { type: keyof Calls },
> = Calls[Sent["type"]]["answer"];

export type Handlers<Calls extends CallMap<Calls>, Context = void> = {
  [Name in keyof Calls]: (
    message: Message<Calls, Name>,
    context: Context,
  ) => Calls[Name]["answer"] | Promise<Calls[Name]["answer"]>;
};
