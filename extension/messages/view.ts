/** What the panel is shown of a tab's session, and what it can ask of it. */
import type { Settings } from "../settings/settings";
import type { Answered } from "../wire/answers";
import type { Kept } from "../wire/library";
import type { Memory, PassedOver } from "../wire/memory";
import type { Span } from "../wire/page";
import type { Related } from "../wire/related";
import type { Ready } from "../wire/session";
import type { WorthReading } from "../wire/salience";
import type { Summary, Unit } from "../wire/summary";
import type { Fault } from "./fault";
import { narrowed, type Section } from "./outline";
import type { Discussion, PrivateLayer, Quote, TabState } from "./tab";

export interface ReadySummary {
  status: "ready";
  summary: Summary;
  /** What of it shows, as far as it is unfolded. */
  sections: Section[];
  /** What its picks are, which the settings may no longer say. */
  unit: Unit;
}

/** A summary that is being worked out afresh for the same article stays `ready`, so the list never blinks. */
export type SummaryState =
  { status: "none" } | { status: "loading" } | ReadySummary | { status: "failed"; fault: Fault };

/** An answer stays `ready` while it is worked out afresh for a page that has changed. A topic has `none`. */
export type AnswerState =
  | { status: "none" | "working" | "too-long" }
  | { status: "ready"; reply: Answered }
  | { status: "failed"; fault: Fault };

export type DiscussionState =
  /** The host has not been given the page, or has not answered yet. */
  | { status: "none" }
  | ({ status: "ready"; revision: string; heldBack: number; worthReading: WorthReading[] } & Discussion)
  | { status: "failed"; fault: Fault };

/** `span` is null for one that is not found. */
export type PlacedKept = Kept & { span: Span | null };

/** In reading order, and those that are not found last. */
export interface KeptOnPage {
  revision: string;
  passages: PlacedKept[];
}

/** How the latest connection went. Nothing is set before the first. */
export interface HostHealth {
  ready?: Ready;
  fault?: Fault;
  /** Why the host, though it runs, cannot save reading. */
  profileFault?: string;
}

/** The lines under the summary that open into a list. */
export type DrawerName = "changed" | "related";

/** What the user has asked for on this visit. */
export interface Wishes {
  /** The summary, in the page. Without that nothing personal is painted. */
  pressed: boolean;
  /** All the spots that commenters reacted to, in the page. */
  spots: boolean;
  /** The keys of the outline's sections that are unfolded. */
  unfolded: string[];
  /** What was last entered in the box: a question or a topic. */
  query: string;
  /** The query, once the host has called it a topic. */
  focus: string;
  /** The index of the answer's candidate that is marked in the page. */
  candidate?: number;
  skim: boolean;
  /** Pasted reviews or notes. */
  feedback: string;
  /** A passage was kept on this visit, which shows the page's kept passages as a press does. */
  kept: boolean;
  /** The panel lists only the key points that were passed over. */
  onlyPassedOver: boolean;
  /** The one that is open. */
  drawer: DrawerName | null;
  /** The private mark that was last clicked in the page. `turn` tells one click from the next. */
  pointed?: { layer: PrivateLayer; start: number; turn: number };
  /** The start of the pick that was last scrolled to. */
  current?: number;
}

export interface TabView {
  /** Null where no source runs, and undefined until that is known. */
  page?: TabState | null;
  /** The tab is loading a page. */
  isLoading: boolean;
  wishes: Wishes;
  summary: SummaryState;
  answer: AnswerState;
  /** The cursor should go into the box. */
  isBoxWanted: boolean;
  discussion: DiscussionState;
  kept?: KeptOnPage;
  /** Only on a recorded page. */
  memory?: Memory;
  /** Those of the listed picks that lie in parts which the user skipped or skimmed. */
  passedOver: PassedOver[];
  /** Never in a private window. */
  related?: Related;
  host: HostHealth;
  /** Why the host would not take this page. */
  refusal?: Fault;
}

/** What a page has to show that is not drawn until the user asks. The toolbar button announces it. */
export interface News {
  passedOver: number;
  kept: number;
  threads: number;
}

export type Action =
  /** Does what the toolbar button does. */
  | { type: "press" }
  /** Switching `skim` on counts as a press too. */
  | {
      type: "wish";
      wishes: Partial<Pick<Wishes, "spots" | "unfolded" | "skim" | "feedback" | "onlyPassedOver" | "drawer">>;
    }
  /** Enters a question or a topic. An empty text takes it back. */
  | { type: "ask"; text: string }
  | { type: "go-to-candidate"; index: number }
  /** The shortcut sets this, and the panel takes it back once the cursor is in the box. */
  | { type: "want-box"; isWanted: boolean }
  /** For a slider on the move. Saving each step would wake the content script of every tab. */
  | { type: "preview"; options: Partial<Pick<Settings, "ratio" | "kappa">> }
  /** Records this visit, although the page looks private. */
  | { type: "record-visit" }
  | { type: "go-to-pick"; pick: Quote }
  | { type: "step"; direction: "next" | "previous" }
  /** Scrolls to any other span, or with `comment` to a comment on it. */
  | { type: "reveal"; revision: string; span: Span; mark?: boolean }
  | { type: "go-to-comment"; revision: string; comment: string; from?: Span };

/** What the panel lists of the outline, and the keys step through. */
export function shownSections(
  sections: Section[],
  wishes: Wishes,
  passedOver: readonly PassedOver[],
): Section[] {
  if (!wishes.onlyPassedOver || passedOver.length === 0) return sections;
  return narrowed(sections, new Set(passedOver.map(({ start }) => start)));
}

/** A thread's opening post may be too short for picks, and still have answers. */
export function isEmpty({ picks, answers = [] }: Summary): boolean {
  return picks.length + answers.length === 0;
}
