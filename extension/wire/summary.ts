// Generated from shared/protocol/summary.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = Summarize | Rate;
export type Unit = "sentence" | "paragraph" | "keyword";
export type SummaryMethod = "default" | "paper";
export type Reply = Summary;
/**
 * Of its block. A table's line is one row, with ' | ' between its cells.
 */
export type LineKind = "paragraph" | "heading" | "item" | "quote" | "caption" | "code" | "table" | "reference";
/**
 * central to the article; near its opening; the user dwelt on, selected (or copied) or liked it on this page; it matches a lifetime interest; it resembles a passage kept from another page; attention is the paper method's sum over its words.
 */
export type ReasonKind = "central" | "opening" | "dwelt" | "selected" | "liked" | "interest" | "kept" | "attention";
export type Evidence = "gaze" | "visible" | "selected" | "feedback";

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
   * The share of units to keep; with key_points, of the words. It is needed unless there is count or key_points.
   */
  ratio?: number;
  /**
   * What a press shows: an outline that holds the picks of a stranger, with up to three more for this user. Without a ratio the host chooses its length, and adds folded picks.
   */
  key_points?: boolean;
  /**
   * Keep the best so many, in place of the ratio.
   */
  count?: number;
  /**
   * A topic or question for the picks to bear on. The default method only.
   */
  focus?: string;
  unit: Unit;
  method: SummaryMethod;
  /**
   * 0 is generic alone, 1 personal alone. Absent: the host chooses, from the user's ratings.
   */
  kappa?: number;
  /**
   * Only a setting changed: rank by the evidence of this tab's last summary, which is quicker and keeps the picks steady.
   */
  same_evidence?: boolean;
}
/**
 * More (1) or less (-1) like this pick; 0 takes a rating back. Answered with done. On a page that is not recorded it holds for that tab alone.
 */
export interface Rate {
  type: "rate";
  id: number;
  tab: number;
  /**
   * Of the summary that the pick came from. The error is bad_input if the page has changed since.
   */
  revision: string;
  start: number;
  end: number;
  rating: number;
}
export interface Summary {
  type: "summary";
  id: number;
  revision: string;
  /**
   * In reading order. Empty when there is too little text.
   */
  picks: Pick[];
  /**
   * The picks that the same request, without its focus, gives a stranger, who has no profile, library or ratings. Only these may be painted where the page can read them.
   */
  public_picks: Pick[];
  /**
   * With key_points: those that give the outline its shape and are no picks, in reading order.
   */
  headings: Heading[];
  /**
   * How many the article has.
   */
  sentences: number;
  /**
   * The value that was used.
   */
  kappa: number;
  /**
   * The kinds that the method had to go on, from this page or others. Empty for a generic summary.
   */
  evidence: Evidence[];
  /**
   * Time to read what is shown and not folded, at a usual pace.
   */
  seconds: number;
  /**
   * Time to read the whole article.
   */
  article_seconds: number;
  /**
   * With a focus: whether anything on the page bears on it. If not, the picks are the usual ones.
   */
  focus_found?: boolean;
  /**
   * Of a forum thread: up to three replies, best first. There may be some when there are no picks. Not for keywords or the paper's method.
   */
  answers?: Answer[];
  /**
   * What the user rated down on this page, on this visit or an earlier one, in reading order. Rating one of these spans 0 brings it back.
   */
  removed?: Excerpt[];
  /**
   * Why the summary is less personal than it could be, and the cure.
   */
  warning?: string;
}
export interface Pick {
  start: number;
  end: number;
  text: string;
  kind: LineKind;
  /**
   * The same for the parts of one paragraph or item.
   */
  block: number;
  /**
   * A heading's: 1 is the highest.
   */
  level?: number;
  /**
   * It shows, with its context, only once its section is unfolded.
   */
  folded?: boolean;
  reason: Reason;
  /**
   * The user asked for more like this.
   */
  liked: boolean;
  /**
   * 0 is the most important. A shorter summary is the picks of the lowest ranks.
   */
  rank: number;
  /**
   * It states the article's main point.
   */
  main?: boolean;
  /**
   * It is there for this user, as the reason says.
   */
  personal?: boolean;
  /**
   * It bears on the focus.
   */
  in_focus?: boolean;
  /**
   * The heading that it stands under, unless that is the title.
   */
  heading?: string;
  /**
   * What must be read with it, before or after it, in reading order: a pronoun's sentence, an interview's question, a table's header, the block that it introduces, or the turn that reverses it. Two picks may share a line, and it may be a pick too.
   */
  context?: Line[];
}
/**
 * A personal kind is given only where it made a difference.
 */
export interface Reason {
  kind: ReasonKind;
  /**
   * For interest: a subject in the profile that the pick mentions or is plainly akin to, if there is one.
   */
  word?: string;
  /**
   * For interest: the pick holds that very word, not one close to it.
   */
  exact?: boolean;
  /**
   * For interest: how that word earned its place. Without a word, the pick fits what the user favoured, or rated either way, on other pages.
   */
  source?: "gaze" | "visible" | "selected" | "feedback";
  /**
   * For kept: the passage in the library that the pick resembles. A long one is cut short, with an ellipsis.
   */
  passage?: string;
  /**
   * For kept: the title of that passage's article, which may be empty.
   */
  title?: string;
}
export interface Line {
  start: number;
  end: number;
  text: string;
  kind: LineKind;
  block: number;
}
export interface Heading {
  start: number;
  end: number;
  text: string;
  /**
   * A heading's: 1 is the highest.
   */
  level: number;
  /**
   * Only folded picks stand under it.
   */
  folded?: boolean;
}
export interface Answer {
  /**
   * The id of the page's comment.
   */
  comment: string;
  /**
   * Empty if unsigned.
   */
  author: string;
  /**
   * Its best sentence or two.
   */
  text: string;
}
export interface Excerpt {
  start: number;
  end: number;
  text: string;
}
