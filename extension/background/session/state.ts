/** All that the background knows of one tab, the events that change it, and the effects that it asks for. */
import type { Message, SourceCalls } from "../../messages/calls";
import type { Fault, Outcome } from "../../messages/fault";
import type { Unnumbered } from "../../messages/host-messages";
import type {
  KeepOutcome,
  PageReport,
  PrivateLayer,
  Quote,
  Quoted,
  Report,
  TabState,
} from "../../messages/tab";
import type { Action, KeptOnPage, News, Wishes } from "../../messages/view";
import type { Settings } from "../../settings/settings";
import type * as answers from "../../wire/answers";
import type { Keep } from "../../wire/library";
import type { Memory } from "../../wire/memory";
import type { Span } from "../../wire/page";
import type { Related } from "../../wire/related";
import type { Spots } from "../../wire/salience";
import type { Heading, Pick, Summary, Unit } from "../../wire/summary";

/** The host's reply for each topic, that is, each kind of question about a page. */
export interface Replies {
  answer: answers.Answered;
  summary: Summary;
  spots: Spots;
  kept: KeptOnPage;
  memory: Memory;
  related: Related;
}
export type Topic = keyof Replies;
/** `answers.Topic` is the reply when the text in the box turns out not to be a question. */
export type Reply = Replies[Topic] | answers.Topic;

/** Page scripts can read the `summary` and `spots` layers. */
export type LayerName = "summary" | "spots" | PrivateLayer;

export interface Question {
  topic: Topic;
  /** Unique in the session, so that a stale reply can be ignored. */
  id: number;
  /** Cache key: questions with the same key have the same answer. */
  key: string;
  request: Unnumbered;
  revision: string;
  /** The visit's `evidence` when the question was asked. */
  evidence: number;
  /** The summary unit in the settings when the question was asked. */
  unit: Unit;
  /** Counts from 1. A question is retried if the page changes or the host drops it before the answer. */
  attempt: number;
  /** Painted picks, which keep their places in a summary of the changed page. */
  keep?: { picks: Pick[]; publicPicks: Pick[]; headings: Heading[] };
}

/** The new places of what a question's `keep` holds, in the order of `quotesOf`. */
export type Found = (Span | null)[];

/** A passage that is being kept. `ticket` matches the outcome to the caller that waits for it. */
export interface Keeping {
  ticket: number;
  /** The id of the visit during which the user chose to keep it. */
  visit: string;
  /** Present once the source has found the passage. `lessonRevision` is the page's, if it may be learned from. */
  found?: { request: Omit<Keep, "id">; lessonRevision?: string };
  /** No summary was in sight when the passage was chosen. */
  isUnprompted: boolean;
}

export type Answered<Value> = { question: Question } & Outcome<Value>;

/** One stay on one article: see TabState's `visit`. */
export interface Visit {
  id: string;
  address: string;
  wishes: Wishes;
  /** Counts the presses, ratings and changes of the profile, each of which outdates a summary. */
  evidence: number;
  answers: { [Each in Topic]?: Answered<Replies[Each]> };
  /** The last command sent for each layer, as JSON. Empty if the layer is clear, and absent if unknown. */
  painted: Partial<Record<LayerName, string>>;
}

/** The host's copy of the page. */
export interface HeldPage {
  /** Tells this copy from an earlier one of the same text. */
  id: number;
  revision: string;
  url: string;
  record: boolean;
  /**
   * The fingerprint of an unrecorded page's comments. A recorded page reports its comments' changes itself.
   */
  comments?: string;
  /** The host believes that the page is on screen: it has had a snapshot, and no `away` since. */
  isRead?: boolean;
  documentId?: string;
  /** Why the host would not take the page. Sending it again would not help. */
  refusal?: Fault;
}

export interface Session {
  tab: number;
  settings: Settings;
  /** Null where no source runs, and absent until that is known. */
  page?: TabState | null;
  /** Counts the source's state reports and the tab's loads. A probe's reply with an older count is stale. */
  heard: number;
  isLoading: boolean;
  /** The tab has begun to load since `page` was given, so that page may be gone. */
  isPageInDoubt: boolean;
  /** How many panels show the tab. */
  watchers: number;
  isHostDown: boolean;
  /** The shortcut was pressed, and no panel has put the cursor into its box yet. */
  isBoxWanted: boolean;
  /** The number of a press that waits for the source's answer. */
  press?: number;
  held?: HeldPage;
  visit: Visit;
  /**
   * Earlier visits with a press, query or feedback, latest first. The back/forward cache may restore them.
   */
  earlier: Visit[];
  asking: Partial<Record<Topic, Question>>;
  keeping: Keeping[];
  /** What the toolbar button was last told to show. Absent when we do not know. */
  news?: News;
  /** The last id given to a press, question, click or held page. */
  lastId: number;
  /** Counts the changes to the threads that the host holds from other sites. */
  threads: number;
  /** Counts the changes to kept passages. */
  library: number;
}

export type Event =
  | Action
  | { type: "settings"; settings: Settings }
  | { type: "watched"; change: 1 | -1 }
  | { type: "loading" | "loaded" | "retitled" | "closed" }
  | { type: "address"; url: string }
  /** The source's state: pushed by the source or, if `heard` is set, the reply to a probe. */
  | { type: "page"; page: TabState | null; heard?: number }
  | { type: "reached"; press: number; page: TabState | null }
  /** `mayRecord` is the background's own verdict, from fresh settings and the browser's address. */
  | { type: "report"; report: Report; mayRecord: boolean; documentId?: string }
  | { type: "supplied"; page: PageReport; mayRecord: boolean }
  | { type: "answer"; question: Question; outcome: Outcome<Reply>; found?: Found }
  | { type: "rated" | "profile-changed" | "threads-changed" | "library-changed" | "host-ready" }
  /** Sent by the host unasked, as the reading goes on. */
  | { type: "memory"; memory: Memory }
  | { type: "point"; layer: PrivateLayer; start: number }
  | { type: "keep"; ticket: number; quote: Quote }
  /** `quoted` is absent if the page has gone. */
  | { type: "quoted"; ticket: number; heard: number; quoted?: Quoted; mayRecord: boolean; isPrivate: boolean }
  | { type: "provided"; ticket: number }
  | { type: "stored"; ticket: number; outcome: KeepOutcome }
  | { type: "host-lost"; isDown: boolean }
  /** The host does not have the page that we believed it held. */
  | { type: "not-held"; refusal?: Fault };

export type Effect =
  | { type: "command"; command: Message<SourceCalls> }
  | { type: "tell"; message: Unnumbered }
  | { type: "ask" | "cancel"; question: Question }
  /** Asks the source for its state. */
  | { type: "probe"; heard: number }
  /** Asks the source for its state after a press, waiting for a page that is still loading. */
  | { type: "reach"; press: number }
  /** Has the source report its page again, once there is a host to take it. */
  | { type: "ask-resend" }
  | { type: "reveal-quote"; quote: Quote; mark: boolean }
  | { type: "announce"; news: News }
  | KeepingEffect;

/** The first three are answered by the events `quoted`, `provided` and `stored`. */
export type KeepingEffect =
  | { type: "quote"; ticket: number; quote: Quote; heard: number }
  | { type: "provide"; ticket: number; revision: string }
  | { type: "store"; ticket: number; request: Omit<Keep, "id"> }
  | { type: "finish-keeping"; ticket: number; outcome: KeepOutcome };

/** A shallow copy of the session during a transition. Replace its fields; never mutate what they hold. */
export type Draft = Session & { effects: Effect[] };

export const NO_WISHES: Wishes = {
  pressed: false,
  spots: false,
  unfolded: [],
  query: "",
  focus: "",
  skim: false,
  feedback: "",
  kept: false,
  onlyPassedOver: false,
  drawer: null,
};

export function newVisit(id = "", address = ""): Visit {
  return { id, address, wishes: NO_WISHES, evidence: 0, answers: {}, painted: {} };
}

export function newSession(tab: number, settings: Settings, isHostDown = false): Session {
  const counts = { heard: 0, watchers: 0, lastId: 0, threads: 0, library: 0 };
  const flags = { isLoading: false, isPageInDoubt: false, isBoxWanted: false, isHostDown };
  return { tab, settings, ...counts, ...flags, visit: newVisit(), earlier: [], asking: {}, keeping: [] };
}

export function changeVisit(draft: Draft, changes: Partial<Visit>): void {
  draft.visit = { ...draft.visit, ...changes };
}

export function changeWishes(draft: Draft, changes: Partial<Wishes>): void {
  changeVisit(draft, { wishes: { ...draft.visit.wishes, ...changes } });
}

export function setAnswer(draft: Draft, topic: Topic, answer: Answered<Replies[Topic]> | undefined): void {
  changeVisit(draft, { answers: { ...draft.visit.answers, [topic]: answer } });
}

export function replyOf<Value>(answered: Answered<Value> | undefined): Value | undefined {
  return answered && "value" in answered ? answered.value : undefined;
}

export function isRecorded({ page }: Session): boolean {
  return page?.unrecorded === null;
}

/**
 * Whether the summary is painted, as far as we know. A clear command counts before the source confirms it.
 */
export function isPainted({ page, isPageInDoubt, visit }: Session): boolean {
  return page?.painted === true && !isPageInDoubt && visit.painted.summary !== "";
}
