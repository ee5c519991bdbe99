// Generated from shared/protocol/page.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = Page | Comments | Snapshot | Away | Selected | Close;
export type BlockKind = "paragraph" | "heading" | "item" | "quote" | "caption" | "code" | "table" | "reference";
/**
 * start, end
 *
 * @minItems 2
 * @maxItems 2
 */
export type Span = [number, number];
export type Time = number;
/**
 * start, end, x, y, width, height, in whole CSS pixels from the viewport's corner
 *
 * @minItems 6
 * @maxItems 6
 */
export type WordBox = [number, number, number, number, number, number];
export type Pixels = number;

/**
 * What a tab shows and how it is read. Offsets are UTF-16 units into the page's text, times are Date.now(). Only a failure is answered.
 */
export interface PageSchema {
  [k: string]: unknown;
}
/**
 * Replaces all that the host holds for this tab.
 */
export interface Page {
  type: "page";
  tab: number;
  /**
   * Changes with the text or the address. Replies repeat it, so that stale offsets are never painted.
   */
  revision: string;
  url: string;
  /**
   * The address that the page claims. It only finds threads about the page, and only if it is on the page's own site.
   */
  canonical?: string;
  title: string;
  /**
   * As the page declares it; may be empty or wrong.
   */
  lang: string;
  /**
   * The article's blocks, joined by a blank line. A formula stands as U+FFFC.
   */
  text: string;
  /**
   * @maxItems 100000
   */
  blocks: Block[];
  /**
   * What the author set in bold, in order.
   *
   * @maxItems 100000
   */
  strong?: Span[];
  /**
   * @maxItems 10000
   */
  comments: Comment[];
  /**
   * The text is the opening post of a forum thread, and the comments are its replies.
   */
  is_thread?: boolean;
  /**
   * A PDF's SHA-256, by which it is known under any address. It is stored only as a keyed hash.
   */
  file?: string;
  /**
   * False: store nothing from this page.
   */
  record: boolean;
}
export interface Block {
  start: number;
  end: number;
  kind: BlockKind;
  /**
   * A heading's: 1 is the highest.
   */
  level?: number;
}
export interface Comment {
  /**
   * Stays the same when other comments come and go.
   */
  id: string;
  /**
   * Quoted lines start with '> '.
   */
  text: string;
  /**
   * Absent if unsigned.
   */
  author?: string;
  /**
   * The id of the comment that this one answers.
   */
  parent?: string;
  /**
   * Written by the article's author.
   */
  is_author?: boolean;
}
/**
 * Replaces the tab's comments.
 */
export interface Comments {
  type: "comments";
  tab: number;
  /**
   * @maxItems 10000
   */
  comments: Comment[];
}
/**
 * What is on screen in the focused tab from time t until the next snapshot or away message of any tab. It counts for MAX_SNAPSHOT_S at most: while the user is present, repeat it three times as often.
 */
export interface Snapshot {
  type: "snapshot";
  tab: number;
  t: Time;
  /**
   * Text in the viewport and not covered.
   *
   * @maxItems 5000
   */
  visible: Span[];
  /**
   * The boxes of that text. Empty while the camera is off.
   *
   * @maxItems 20000
   */
  words: WordBox[];
  /**
   * The part of it that we have highlighted.
   *
   * @maxItems 5000
   */
  painted: Span[];
  viewport?: Viewport;
}
/**
 * Where the viewport is. Absent when that cannot be known; no gaze is recorded then.
 */
export interface Viewport {
  /**
   * Device pixels from the left edge of its screen.
   */
  left: number;
  top: Pixels;
  /**
   * CSS pixels.
   */
  width: number;
  height: Pixels;
  /**
   * Device pixels in a CSS pixel.
   */
  scale: number;
  /**
   * Names the screen; calibrations are kept under this name.
   */
  screen: string;
}
/**
 * From time t nothing in this tab is being read.
 */
export interface Away {
  type: "away";
  tab: number;
  t: Time;
}
/**
 * The user selected, or copied, part of the article.
 */
export interface Selected {
  type: "selected";
  tab: number;
  span: Span;
  copied: boolean;
}
/**
 * The tab closed or left its page.
 */
export interface Close {
  type: "close";
  tab: number;
}
