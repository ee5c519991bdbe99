// Generated from shared/protocol/summary.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = Summarize;
export type Unit = "sentence" | "paragraph" | "keyword";
export type SummaryMethod = "default" | "paper";
export type Reply = Summary;

/**
 * Summaries. Offsets are UTF-16 units into the page's text.
 */
export interface SummarySchema {
  [k: string]: unknown;
}
export interface Summarize {
  type: "summarize";
  id: number;
  tab: number;
  /**
   * The share of units to keep.
   */
  ratio: number;
  unit: Unit;
  method: SummaryMethod;
  /**
   * 0 is generic alone, 1 personal alone. Absent: the host chooses.
   */
  kappa?: number;
}
export interface Summary {
  type: "summary";
  id: number;
  revision: string;
  /**
   * In reading order.
   */
  picks: Pick[];
  /**
   * How many the article has.
   */
  sentences: number;
  /**
   * The value that was used.
   */
  kappa: number;
  /**
   * Pages in the profile.
   */
  pages_read: number;
  /**
   * Why the summary is less personal than it could be, and the cure.
   */
  warning?: string;
}
export interface Pick {
  start: number;
  end: number;
  text: string;
}
