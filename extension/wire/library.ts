// Generated from shared/protocol/library.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request =
  | Keep
  | GetKept
  | EditKept
  | EditTitle
  | RemoveKept
  | RestoreKept
  | ListLibrary
  | SearchLibrary
  | GetNotes
  | GetLibraryState
  | StoreKeyPoints
  | ImportPart
  | ImportFile;
export type Reply = KeptList | Entries | Notes | LibraryState | LibraryChanged | ImportProgress | Imported;
/**
 * reading: the profile has these words for the page, and none of its text.
 */
export type FoundBy = "words" | "meaning" | "reading";
/**
 * A note is the user's own words.
 */
export type AnswerKind = "passage" | "note" | "key_point";

/**
 * Kept passages, stored key points, search and notes. Offsets are UTF-16 units, times are ms since 1970.
 */
export interface LibrarySchema {
  [k: string]: unknown;
}
/**
 * Stores a passage. Keeping the same passage again changes nothing. Answered with kept, which holds that passage alone.
 */
export interface Keep {
  type: "keep";
  id: number;
  url: string;
  /**
   * A PDF's SHA-256.
   */
  file?: string;
  title: string;
  /**
   * As the page declares it; may be empty or wrong.
   */
  lang: string;
  text: string;
  /**
   * The text just before it, by which it is found again.
   */
  before: string;
  after: string;
  start: number;
  /**
   * Of a PDF.
   */
  page?: number;
  lesson?: Lesson;
}
/**
 * Present on a recorded page, which the host then learns from. Ignored unless it holds this revision as recorded, with the passage at start.
 */
export interface Lesson {
  tab: number;
  revision: string;
  /**
   * No summary was painted or listed on this visit, so the choice is a fair test of the ranking.
   */
  unprompted: boolean;
}
/**
 * What was kept of this page, or of one that is probably the same. Stores nothing. Answered with kept.
 */
export interface GetKept {
  type: "get_kept";
  id: number;
  url: string;
  file?: string;
  title: string;
}
/**
 * Replaces a passage's note. Answered with done.
 */
export interface EditKept {
  type: "edit_kept";
  id: number;
  uuid: string;
  /**
   * Up to MAX_KEPT_CHARS or, if notes were joined into a longer one, the next multiple of that.
   */
  note: string;
  /**
   * The note that the writer started from. Whatever was saved since then stays beside the new one.
   */
  seen?: string;
}
/**
 * Corrects the title of the article that holds this passage. An empty one brings back the page's own. Answered with done.
 */
export interface EditTitle {
  type: "edit_title";
  id: number;
  uuid: string;
  title: string;
}
/**
 * Erases a passage, its note and what it taught. Answered with done.
 */
export interface RemoveKept {
  type: "remove_kept";
  id: number;
  uuid: string;
}
/**
 * Undoes one of the removals that library_state lists. Answered with done.
 */
export interface RestoreKept {
  type: "restore_kept";
  id: number;
  uuid: string;
}
/**
 * Articles with kept passages, the latest first. Answered with entries.
 */
export interface ListLibrary {
  type: "list_library";
  id: number;
  offset: number;
  limit: number;
  /**
   * Only sites whose name has this in it.
   */
  site?: string;
  /**
   * Only articles that were last kept from at this time or later.
   */
  since?: number;
  /**
   * And before this time.
   */
  until?: number;
}
/**
 * Answered with entries, the best first.
 */
export interface SearchLibrary {
  type: "search_library";
  id: number;
  query: string;
}
export interface GetNotes {
  type: "get_notes";
  id: number;
}
export interface GetLibraryState {
  type: "get_library_state";
  id: number;
}
/**
 * Switches the storing of titles and key points on or off, for every browser. Answered with library_state.
 */
export interface StoreKeyPoints {
  type: "store_key_points";
  id: number;
  enabled: boolean;
  /**
   * With enabled false: also erase those that are stored.
   */
  erase?: boolean;
}
/**
 * The next part of a file to import. Answered with done. Offset 0 begins a file, and drops any that is unfinished.
 */
export interface ImportPart {
  type: "import_part";
  id: number;
  /**
   * The sender's number for this file.
   */
  upload: number;
  /**
   * How many bytes have been sent before.
   */
  offset: number;
  /**
   * In Base64.
   */
  data: string;
}
/**
 * Imports the file that was sent, as the import command does. Answered with imported.
 */
export interface ImportFile {
  type: "import_file";
  id: number;
  upload: number;
  /**
   * For error messages.
   */
  name: string;
  /**
   * In bytes.
   */
  size: number;
}
export interface KeptList {
  type: "kept";
  id: number;
  passages: Kept[];
}
export interface Kept {
  uuid: string;
  text: string;
  before: string;
  after: string;
  start: number;
  page?: number;
  note: string;
  kept: number;
  /**
   * Opens the page at the passage. Empty unless its address is http, https or file.
   */
  link: string;
  /**
   * In the answer to get_kept: it was kept at a similar address, which may be another article. Show it only if it is found.
   */
  elsewhere?: boolean;
}
export interface Entries {
  type: "entries";
  id: number;
  entries: Entry[];
  /**
   * There are further ones.
   */
  more: boolean;
  /**
   * The words of a search that were looked for, as typed: no stop words, unless it has nothing else.
   */
  sought?: string[];
  /**
   * The search was for a question, so without an answer nothing stored seems to answer it.
   */
  is_question?: boolean;
  answer?: LibraryAnswer;
}
/**
 * One article. In a search it has only the passages and key points that match, or all of them if just its title does.
 */
export interface Entry {
  url: string;
  site: string;
  /**
   * Empty for a page that is known only by the profile's words.
   */
  title: string;
  /**
   * When it was last kept from, or else read.
   */
  time: number;
  is_pdf: boolean;
  /**
   * In reading order.
   */
  passages: Kept[];
  key_points: KeyPoint[];
  found_by?: FoundBy;
}
export interface KeyPoint {
  text: string;
  link: string;
}
/**
 * The stored text that probably answers a question, and its article.
 */
export interface LibraryAnswer {
  kind: AnswerKind;
  /**
   * Of a long text, the sentences that answer.
   */
  text: string;
  /**
   * False if it is merely the closest match, as always without the reranker.
   */
  is_likely: boolean;
  /**
   * Opens the page there, or at a note's passage. May be empty, as a passage's.
   */
  link: string;
  url: string;
  site: string;
  title: string;
  is_pdf: boolean;
  /**
   * Of a PDF.
   */
  page?: number;
  /**
   * The passage that a note was written on.
   */
  noted_on?: string;
}
export interface Notes {
  type: "notes";
  id: number;
  files: number;
  /**
   * One Markdown file for each article with kept passages, zipped, in Base64.
   */
  zip: string;
}
export interface LibraryState {
  type: "library_state";
  id: number;
  passages: number;
  /**
   * Articles whose key points are stored.
   */
  summarized: number;
  stores_key_points: boolean;
  trials: Trials;
  /**
   * The latest first: at most 20, from the last day, and none from before anything was forgotten.
   */
  undoable: Undoable[];
  backlog?: Backlog;
}
/**
 * Of the latest passages that were kept unprompted, how many the key points would have held.
 */
export interface Trials {
  count: number;
  /**
   * Fewer than this say too little to be shown.
   */
  needed: number;
  with_profile: number;
  without_profile: number;
}
/**
 * A removed passage that restore_kept can bring back.
 */
export interface Undoable {
  uuid: string;
  text: string;
}
/**
 * Present while search by meaning is catching up: how many of the English articles it covers.
 */
export interface Backlog {
  done: number;
  total: number;
}
/**
 * A passage was kept, edited, removed, restored or imported, or a title corrected, through this host.
 */
export interface LibraryChanged {
  type: "library_changed";
}
/**
 * Sent a few times a second at most. Only the share of done in total has a meaning.
 */
export interface ImportProgress {
  type: "import_progress";
  upload: number;
  done: number;
  total: number;
}
export interface Imported {
  type: "imported";
  id: number;
  report: ImportReport;
}
export interface ImportReport {
  summary: string;
  /**
   * Each names a row, and says why.
   */
  left_out: string[];
  /**
   * The same, for rows that went in.
   */
  doubts: string[];
}
