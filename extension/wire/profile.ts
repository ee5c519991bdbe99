// Generated from shared/protocol/profile.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request =
  GetProfile | FindWord | Mute | SetFading | GetRetention | SetRetention | Forget | CountKept | CountOutsideChanges;
/**
 * page, site and word take a name as typed. listed_page takes a handle and listed_word a dictionary form, from a reply.
 */
export type Scope = "page" | "listed_page" | "site" | "word" | "listed_word" | "period" | "all";
export type Reply =
  ProfileShown | WordFound | Retention | Forgotten | KeptCount | ProfileStatus | ProfileChanged | OutsideChanges;
/**
 * The evidence that an interest mostly rests on.
 */
export type Source = "gaze" | "visible" | "selected" | "feedback";
export type Step = "day" | "week" | "month" | "quarter" | "year";

/**
 * Looking into the profile, muting and forgetting. Times are ms since 1970.
 */
export interface ProfileSchema {
  [k: string]: unknown;
}
export interface GetProfile {
  type: "get_profile";
  id: number;
  /**
   * Absent or not in the profile: the language with the most words.
   */
  lang?: string;
}
export interface FindWord {
  type: "find_word";
  id: number;
  /**
   * As typed, in any inflection.
   */
  word: string;
  /**
   * The language to look in first.
   */
  lang?: string;
}
/**
 * A muted word stays in the profile and moves no summary. Answered with done.
 */
export interface Mute {
  type: "mute";
  id: number;
  lang: string;
  word: string;
  muted: boolean;
}
/**
 * Answered with done.
 */
export interface SetFading {
  type: "set_fading";
  id: number;
  /**
   * 0 never fades.
   */
  half_life_days: number;
}
export interface GetRetention {
  type: "get_retention";
  id: number;
}
/**
 * Older reading is forgotten now, and from then on as it ages. Answered with done.
 */
export interface SetRetention {
  type: "set_retention";
  id: number;
  /**
   * 0 keeps everything.
   */
  keep_days: number;
}
export interface Forget {
  type: "forget";
  id: number;
  target: Target;
  /**
   * The UUIDs of the kept passages that the user agreed to lose. Any others stay. Absent: none is spared.
   */
  only_passages?: string[];
}
export interface Target {
  scope: Scope;
  /**
   * Of the page, site or word.
   */
  name?: string;
  /**
   * A period's first moment.
   */
  since?: number;
  /**
   * The moment after its last. Absent: it has no end.
   */
  until?: number;
}
/**
 * What forgetting this would take, or why it would be refused. Changes nothing.
 */
export interface CountKept {
  type: "count_kept";
  id: number;
  target: Target;
}
export interface CountOutsideChanges {
  type: "count_outside_changes";
  id: number;
}
export interface ProfileShown {
  type: "profile";
  id: number;
  overview: Overview;
}
export interface Overview {
  /**
   * In all languages.
   */
  pages: number;
  /**
   * In all languages.
   */
  words: number;
  half_life_days: number;
  /**
   * The one with the most words first.
   */
  languages: string[];
  /**
   * The language of what follows.
   */
  lang: string;
  /**
   * The one with the most pages first, after fading.
   */
  subjects: Subject[];
  /**
   * The single words that pull summaries most, strongest first.
   */
  interests: Interest[];
  trend: Trend;
  muted: string[];
}
/**
 * Words that were read together on several pages.
 */
export interface Subject {
  /**
   * The best first.
   */
  words: string[];
  page_count: number;
  /**
   * Up to ten, the most typical first.
   */
  pages: ListedPage[];
}
export interface ListedPage {
  /**
   * Names the page in forget.
   */
  handle: string;
  /**
   * Empty if it has none, or if it spelled a forgotten word.
   */
  site: string;
  /**
   * Without query or fragment. An ellipsis stands where it spelled a forgotten word.
   */
  address: string;
  read: number;
  /**
   * Absent unless the library holds it.
   */
  title?: string;
}
export interface Interest {
  word: string;
  /**
   * From 0 to 1, the strongest interest.
   */
  strength: number;
  source: Source;
}
export interface Trend {
  step: Step;
  /**
   * Each period's first day as YYYY-MM-DD, from the first reading to the last.
   */
  starts: string[];
  series: Series[];
}
export interface Series {
  word: string;
  /**
   * For each period, from 0 to 1, the strongest interest of that period. Never faded.
   */
  levels: number[];
}
export interface WordFound {
  type: "word";
  id: number;
  report: WordReport;
}
export interface WordReport {
  /**
   * The dictionary form, or a compound as it was typed.
   */
  word: string;
  lang: string;
  /**
   * The profile holds it.
   */
  known: boolean;
  muted: boolean;
  interest?: Interest;
  trend?: Trend;
  /**
   * The neighbours are close in meaning. Otherwise they begin with the same letters.
   */
  vectors: boolean;
  /**
   * Words of the profile.
   */
  neighbours: string[];
  /**
   * Newest first.
   */
  pages: ListedPage[];
  /**
   * The search stopped before the oldest reading.
   */
  more_pages: boolean;
  /**
   * The words that a compound such as open-source is counted under. Its pages are those that had them all.
   */
  parts?: string[];
}
export interface Retention {
  type: "retention";
  id: number;
  keep_days: number;
}
/**
 * How many of each left the profile.
 */
export interface Forgotten {
  type: "forgotten";
  id: number;
  readings: number;
  pages: number;
  words: number;
  /**
   * Kept passages. Absent for none.
   */
  passages?: number;
  /**
   * Articles whose stored key points or title went. Absent for none.
   */
  summarized?: number;
}
export interface KeptCount {
  type: "kept_count";
  id: number;
  passages: number;
  /**
   * Those whose reading would go. Absent for a word or a period.
   */
  pages?: number;
  /**
   * The site as it is understood and its editions that are not subdomains, or the parts of a compound word, which each go.
   */
  names?: string[];
  /**
   * Articles that would lose stored key points, or a word of their title. Absent for none.
   */
  summarized?: number;
  /**
   * For a word: the spellings that count as it.
   */
  forms?: string[];
  /**
   * For a word: the latest 200 of the passages.
   */
  holding?: HoldingPassage[];
}
/**
 * A kept passage with the word in its text or its note.
 */
export interface HoldingPassage {
  uuid: string;
  /**
   * Of its article, or else the site.
   */
  title: string;
  text: Excerpt;
  note: Excerpt;
}
export interface Excerpt {
  before: string;
  /**
   * As it is written there. Empty if the text does not hold it.
   */
  word: string;
  after: string;
}
/**
 * Sent when saving starts to fail, and when it works again.
 */
export interface ProfileStatus {
  type: "profile_status";
  /**
   * Why reading cannot be saved, and the cure. Absent when it can.
   */
  fault?: string;
}
/**
 * Something was forgotten or muted, or is weighed differently, so whatever was shown of the profile is out of date. Not sent for reading or ratings.
 */
export interface ProfileChanged {
  type: "profile_changed";
}
export interface OutsideChanges {
  type: "outside_changes";
  id: number;
  /**
   * Goes up when another program has changed the profile, the library or the host's settings.
   */
  count: number;
}
