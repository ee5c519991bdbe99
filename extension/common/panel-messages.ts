/** What the side panel and the background say to each other. The background holds the state. */
import type { Ready } from "../wire/session";
import type { Pick, Summary } from "../wire/summary";
import type { Fault } from "./host-error";
import type { TabState } from "./tab-messages";

/** The background posts a tab's id on this port when its view has changed, and null for every tab. */
export const VIEW_CHANGES_PORT = "view-changes";

export type SummaryState =
  | { status: "none" }
  | { status: "loading" }
  | { status: "ready"; summary: Summary }
  | { status: "failed"; fault: Fault };

/** How the latest connection went. Neither is set before the first. */
export interface HostHealth {
  ready?: Ready;
  fault?: Fault;
}

export interface TabView {
  /** Null where no content script runs. */
  page: TabState | null;
  summary: SummaryState;
  host: HostHealth;
}

export type PanelCall =
  /** Answered with a TabView. */
  | { type: "get-view"; tab: number }
  /** Scrolls the page to one of its summary's picks. */
  | { type: "reveal-pick"; tab: number; pick: Pick }
  /** Does what the toolbar button does. */
  | { type: "toggle-summary"; tab: number };
