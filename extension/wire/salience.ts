// Generated from shared/protocol/salience.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = FindSpots | Thread | DropThreads;
export type SalienceMethod = "default" | "paper";
export type Reply = Spots;

/**
 * The spots that commenters reacted to: sentences, or a few in a row. Messages and fields call a spot a passage, and commenters readers. Offsets are UTF-16 units.
 */
export interface SalienceSchema {
  [k: string]: unknown;
}
export interface FindSpots {
  type: "find_passages";
  id: number;
  tab: number;
  method: SalienceMethod;
  /**
   * Pasted text or Markdown, for this answer alone. Each paragraph is a comment, and all count as one commenter.
   */
  feedback?: string;
  /**
   * Where the whole answer would be slow, answer with the quoted spots and say partial.
   */
  quick?: boolean;
}
/**
 * A discussion of an article on another site. The host holds the latest ones in memory, and uses them for any page at that address. It replaces the thread with the same url. Only a failure is answered.
 */
export interface Thread {
  type: "thread";
  url: string;
  /**
   * As shown to the user, such as Hacker News.
   */
  site: string;
  /**
   * The article's address.
   */
  about: string;
  /**
   * Where that address was seen to redirect. It is remembered while the thread's url and about stay the same.
   */
  leads_to?: string;
  /**
   * @maxItems 10000
   */
  comments: ThreadComment[];
}
export interface ThreadComment {
  id: string;
  /**
   * Quoted lines start with '> '.
   */
  text: string;
  author?: string;
}
/**
 * Lets go of every thread, as when the blocklist changes. Only a failure is answered.
 */
export interface DropThreads {
  type: "drop_threads";
}
export interface Spots {
  type: "passages";
  id: number;
  revision: string;
  /**
   * Strongest first. Empty when nobody reacted to anything specific.
   */
  passages: Spot[];
  /**
   * Those that have comments.
   */
  sources: Source[];
  /**
   * The comments most worth reading, best first, from all sources. Empty where none has substance. Absent from a partial answer. For the panel alone: it depends on which threads the user opened.
   *
   * @maxItems 3
   */
  worth_reading?: [] | [WorthReading] | [WorthReading, WorthReading] | [WorthReading, WorthReading, WorthReading];
  /**
   * How many spots are left unmarked by the cap for one commenter. Absent if none.
   */
  held_back?: number;
  /**
   * The answer to a quick request that left work undone. Ask again without quick.
   */
  partial?: boolean;
}
export interface Spot {
  start: number;
  end: number;
  text: string;
  score: number;
  /**
   * How many different people reacted.
   */
  readers: number;
  /**
   * Worth a mark in the page. The others are for the list alone.
   */
  marked: boolean;
  /**
   * The page's own comments alone would mark it. Only such a spot may be painted where the page can read it, or the page would learn which threads the user opened.
   */
  public: boolean;
  /**
   * Strongest first; for a public spot, the page's own before the rest. Some are left out only where the reply would be too large to send.
   */
  reactions: Reaction[];
}
export interface Reaction {
  /**
   * An index into sources.
   */
  source: number;
  /**
   * Its id in that source.
   */
  comment: string;
  /**
   * Empty if unsigned.
   */
  author: string;
  /**
   * False: probably discussed.
   */
  quoted: boolean;
  /**
   * The comment or, if it is long, the part that matters, between ellipses.
   */
  text: string;
  /**
   * The whole comment, where text is a part of it. Absent too where the reply has no room left.
   */
  whole?: string;
  /**
   * Start and end, in that text, of words shared with the spot. In order, and none overlap.
   */
  shared: [number, number][];
}
export interface Source {
  kind: "page" | "thread" | "pasted";
  comments: number;
  /**
   * Of a thread.
   */
  site?: string;
  /**
   * Of a thread.
   */
  url?: string;
}
export interface WorthReading {
  /**
   * An index into sources.
   */
  source: number;
  /**
   * Its id in that source.
   */
  comment: string;
  /**
   * Empty if unsigned.
   */
  author: string;
  /**
   * Written by the article's author.
   */
  is_author: boolean;
  /**
   * Its telling part: whole sentences in its own words, with an ellipsis where some are left out.
   */
  text: string;
  /**
   * The whole comment, where text is a part of it.
   */
  whole?: string;
  passage?: AnsweredSpot;
  /**
   * How many other people made the same point.
   */
  others: number;
  reply?: AuthorReply;
}
/**
 * The part of the article that a comment answers. It need not be among the spots.
 */
export interface AnsweredSpot {
  start: number;
  end: number;
  text: string;
}
/**
 * What the article's author replied to a comment, in the same source.
 */
export interface AuthorReply {
  /**
   * The reply's id.
   */
  comment: string;
  /**
   * Empty if unsigned.
   */
  author: string;
  /**
   * Its telling part.
   */
  text: string;
  /**
   * The whole reply, where text is a part of it.
   */
  whole?: string;
}
