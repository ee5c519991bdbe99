// Generated from shared/protocol/pdf.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Request = PdfPart | ReadPdf;
export type Reply = PdfProgress | PdfText;

/**
 * Reading a PDF for the reader, which then sends its text as a page. The host keeps nothing of the file.
 */
export interface PdfSchema {
  [k: string]: unknown;
}
/**
 * The next part of a file. Answered with done. Offset 0 begins the tab's file afresh, and the tab's close drops it.
 */
export interface PdfPart {
  type: "pdf_part";
  id: number;
  tab: number;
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
 * Reads the file that was sent for this tab, and lets go of it. Answered with pdf_text.
 */
export interface ReadPdf {
  type: "read_pdf";
  id: number;
  tab: number;
  password?: string;
}
/**
 * Sent a few times a second at most, while a long file is read.
 */
export interface PdfProgress {
  type: "pdf_progress";
  tab: number;
  read: number;
  pages: number;
}
/**
 * Offsets are UTF-16 units into the text.
 */
export interface PdfText {
  type: "pdf_text";
  id: number;
  /**
   * The file's SHA-256, in hexadecimal.
   */
  file: string;
  /**
   * Empty if the file gives none.
   */
  title: string;
  lang: string;
  text: string;
  blocks: PdfBlock[];
  strong: [number, number][];
  /**
   * For each page, six numbers for each printed word, in the text's order: start, end, left, bottom, right, top. Lengths are tenths of a point in the page's user space, before its rotation and crop. A word that is broken over two lines has a box for each part.
   */
  words: number[][];
  /**
   * The pages that are pictures with no text, from 1.
   */
  scanned?: number[];
}
export interface PdfBlock {
  start: number;
  end: number;
  kind: "paragraph" | "heading" | "item" | "quote" | "caption" | "code" | "table" | "reference";
  /**
   * A heading's: 1 is the highest.
   */
  level?: number;
}
