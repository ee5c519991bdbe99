// Generated from shared/protocol/memory.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = GetMemory | ListUnfinished;
export type Reply = Memory | Unfinished;

/**
 * What the record of reading says of a page. All of it is personal, so none may be shown where the page can read it. Offsets are UTF-16 units into the page's text, times are ms since 1970.
 */
export interface MemorySchema {
  [k: string]: unknown;
}
/**
 * Answered with memory. From then on the host sends memory, without an id, whenever it changes, until the tab's page is replaced. Ask again after sending the page, and when the length of the key points changes.
 */
export interface GetMemory {
  type: "get_memory";
  id: number;
  tab: number;
  /**
   * The one that a press would ask for, with key_points.
   */
  ratio?: number;
}
/**
 * Answered with unfinished.
 */
export interface ListUnfinished {
  type: "list_unfinished";
  id: number;
}
/**
 * Replaces the last one. It is empty for a page that is not recorded.
 */
export interface Memory {
  type: "memory";
  id?: number;
  tab: number;
  revision: string;
  /**
   * In reading order. Empty until the user has been through the article.
   */
  passed_over: PassedOver[];
  earlier?: EarlierReading;
  /**
   * What the page did not have at the last sitting, in reading order. Each lies within one block.
   */
  new_passages: Stretch1[];
}
/**
 * A key point in a part that was not read. It has the span of a pick that a press shows, with the unit sentence, the default method and no focus. It is never a folded pick, nor one that was added for this user.
 */
export interface PassedOver {
  start: number;
  end: number;
  state: "skipped" | "skimmed";
}
/**
 * The sittings before this one. Absent if there were none, or only glances.
 */
export interface EarlierReading {
  last_read: number;
  /**
   * From 0 to 1, of the text as it is now.
   */
  share_read: number;
  /**
   * The user has been through it.
   */
  finished: boolean;
  place?: Stretch;
}
/**
 * The sentence where they stopped. Absent if they finished, or it cannot be told.
 */
export interface Stretch {
  start: number;
  end: number;
  /**
   * A long one is cut short, with an ellipsis.
   */
  text: string;
}
export interface Stretch1 {
  start: number;
  end: number;
  /**
   * A long one is cut short, with an ellipsis.
   */
  text: string;
}
export interface Unfinished {
  type: "unfinished";
  id: number;
  /**
   * A few long pages that were lately left half read, the latest first.
   */
  pages: UnfinishedPage[];
}
export interface UnfinishedPage {
  /**
   * As the profile lists it.
   */
  address: string;
  /**
   * Absent unless what is stored of the address leads to the page.
   */
  url?: string;
  is_pdf?: boolean;
  /**
   * Empty unless the library has the page.
   */
  title: string;
  last_read: number;
  /**
   * From 0 to 1.
   */
  share_read: number;
  /**
   * Time to read the rest, at a usual pace.
   */
  seconds_left: number;
}
