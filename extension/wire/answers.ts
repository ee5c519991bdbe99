// Generated from shared/protocol/answers.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = Ask;
export type Reply = Answered | Topic;

/**
 * Questions about a page. Offsets are UTF-16 units into the page's text.
 */
export interface AnswersSchema {
  [k: string]: unknown;
}
/**
 * What the user typed into the box. The host tells a question from a topic.
 */
export interface Ask {
  type: "ask";
  id: number;
  tab: number;
  text: string;
  /**
   * Look in the library too, if the page has no answer. Never in a private window.
   */
  library?: boolean;
}
export interface Answered {
  type: "answered";
  id: number;
  revision: string;
  /**
   * The page probably answers it. If not, the candidates are only the closest text.
   */
  found: boolean;
  /**
   * Up to three, best first. The profile plays no part in them.
   */
  candidates: Candidate[];
  /**
   * Given when nothing was found and the question seems to be in another language than the page: the page's ISO 639-1 code.
   */
  page_language?: string;
  /**
   * Why a model could not be used, and the cure.
   */
  warning?: string;
  library?: LibraryAnswer;
}
export interface Candidate {
  /**
   * In reading order, with the list, table rows or code that complete it.
   */
  lines: AnswerLine[];
  /**
   * The index in lines of the one that is likeliest to hold the answer.
   */
  best: number;
  /**
   * That it stands under. Empty if there is none but the title.
   */
  heading: string;
}
/**
 * As a summary's Line.
 */
export interface AnswerLine {
  start: number;
  end: number;
  text: string;
  kind: "paragraph" | "heading" | "item" | "quote" | "caption" | "code" | "table" | "reference";
  block: number;
}
/**
 * As the library's. Given only if the page has no answer, and never from the page itself. The page must not learn of it.
 */
export interface LibraryAnswer {
  kind: "passage" | "note" | "key_point";
  text: string;
  is_likely: boolean;
  link: string;
  url: string;
  site: string;
  title: string;
  is_pdf: boolean;
  page?: number;
  noted_on?: string;
}
/**
 * The text is no question, and is for a summary's focus.
 */
export interface Topic {
  type: "topic";
  id: number;
}
