// Generated from shared/protocol/related.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = FindRelated;
export type Reply = Related;

/**
 * What the library holds that bears on a page. Offsets are UTF-16 units into the page's text.
 */
export interface RelatedSchema {
  [k: string]: unknown;
}
/**
 * Send it once the summary has come, and again when the library changes or something is forgotten. Never in a private window. Stores nothing about the page. Answered with related.
 */
export interface FindRelated {
  type: "find_related";
  id: number;
  tab: number;
}
/**
 * The page must learn nothing of it, not even that there is any.
 */
export interface Related {
  type: "related";
  id: number;
  revision: string;
  /**
   * Up to three, best first, each from another article and none from this page. Often empty.
   */
  items: RelatedItem[];
}
export interface RelatedItem {
  /**
   * Of the sentence of this page that it bears on. Several items may share one.
   */
  start: number;
  end: number;
  /**
   * That sentence.
   */
  here: string;
  /**
   * A passage was kept by the user. A key point was stored of an article that they read.
   */
  kind: "passage" | "key_point";
  /**
   * The whole passage or key point.
   */
  text: string;
  /**
   * The user's own words. May be empty.
   */
  note: string;
  /**
   * When it was kept, or its article read, in ms since 1970.
   */
  time: number;
  /**
   * Opens its page there. Empty unless the address is http, https or file.
   */
  link: string;
  /**
   * Empty for a book.
   */
  url: string;
  /**
   * May be empty.
   */
  site: string;
  /**
   * May be empty.
   */
  title: string;
  is_pdf: boolean;
  /**
   * Of a PDF.
   */
  page?: number;
}
