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
  /** The summary's outline, with the user's unfolded sections. */
  sections: Section[];
  /** The unit of the summary's picks. The setting may have changed since. */
  unit: Unit;
}

/** A summary that is being worked out afresh for the same article stays `ready`, so the list never blinks. */
export type SummaryState =
  { status: "none" } | { status: "loading" } | ReadySummary | { status: "failed"; fault: Fault };

/** An answer stays `ready` while it is recomputed for a changed page. For a topic the status is `none`. */
export type AnswerState =
  | { status: "none" | "working" | "too-long" }
  | { status: "ready"; reply: Answered }
  | { status: "failed"; fault: Fault };

export type DiscussionState =
  /** The host has not been given the page, or has not answered yet. */
  | { status: "none" }
  | ({ status: "ready"; revision: string; heldBack: number; worthReading: WorthReading[] } & Discussion)
  | { status: "failed"; fault: Fault };

/** A kept passage with its span in the page, or null if it was not found there. */
export type PlacedKept = Kept & { span: Span | null };

/** A page's kept passages in reading order, with those that were not found last. */
export interface KeptOnPage {
  revision: string;
  passages: PlacedKept[];
}

/** The outcome of the latest connection to the host. Empty before the first. */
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
  /** The user pressed for the summary to be painted in the page. */
  pressed: boolean;
  /** The user asked to see, in the page, all the spots that commenters reacted to. */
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
  /** The drawer that is open, if any. */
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
  /** What the record of earlier reading says of this page. Present only if the page is recorded. */
  memory?: Memory;
  /** Those of the listed picks that lie in parts which the user skipped or skimmed. */
  passedOver: PassedOver[];
  /** Related items from the library. Absent in a private window. */
  related?: Related;
  host: HostHealth;
  /** Why the host would not take this page. */
  refusal?: Fault;
}

/** Counts of what a page has to show once the user asks. The toolbar button announces them. */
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
  /**
   * Applies a slider's value while it is dragged, without saving: a save wakes every tab's content script.
   */
  | { type: "preview"; options: Partial<Pick<Settings, "ratio" | "kappa">> }
  /** Records this visit, although the page looks private. */
  | { type: "record-visit" }
  | { type: "go-to-pick"; pick: Quote }
  | { type: "step"; direction: "next" | "previous" }
  /** `reveal` scrolls to any span, and `go-to-comment` to a comment on the span `from`. */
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

/**
 * Whether a summary has nothing to list. A thread's opening post may be too short for picks but have answers.
 */
export function isEmpty({ picks, answers = [] }: Summary): boolean {
  return picks.length + answers.length === 0;
}
