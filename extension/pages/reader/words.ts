/** Where the text's words are printed. Plain arithmetic, with no DOM. */
import type { PageStart } from "../../messages/tab";
import type { Span } from "../../wire/page";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Word extends Box {
  start: number;
  end: number;
}

/** Words that follow one another in the text and stand side by side. */
export interface Line extends Word {
  words: Word[];
}

/** PDF.js's map from a page's user space to where it is drawn. */
export interface PageViewport {
  convertToViewportPoint(x: number, y: number): number[];
}

const FIELDS = 6;
const UNITS_IN_POINT = 10;
/** The widest gap within a line, in line heights. A wider one separates columns or cells. */
const WIDEST_SPACE = 1.5;
/** In characters: how far beyond a span `wholeWords` looks for the ends of its words. */
const LONGEST_WORD = 100;

/**
 * Unpacks one page's words from the protocol's flat list: start, end, left, bottom, right and top for each.
 */
export function wordsOf(numbers: readonly number[], viewport: PageViewport): Word[] {
  return Array.from({ length: numbers.length / FIELDS }, (_, index) => {
    const [start = 0, end = 0, ...edges] = numbers.slice(index * FIELDS, (index + 1) * FIELDS);
    const [left = 0, bottom = 0, right = 0, top = 0] = edges.map((edge) => edge / UNITS_IN_POINT);
    const [x1 = 0, y1 = 0] = viewport.convertToViewportPoint(left, bottom);
    const [x2 = 0, y2 = 0] = viewport.convertToViewportPoint(right, top);
    const [width, height] = [Math.abs(x2 - x1), Math.abs(y2 - y1)];
    return { start, end, x: Math.min(x1, x2), y: Math.min(y1, y2), width, height };
  });
}

export function linesOf(words: readonly Word[]): Line[] {
  const lines: Line[] = [];
  for (const word of words) {
    const line = lines.at(-1);
    if (!line || !continues(line, word)) {
      lines.push({ ...word, words: [word] });
      continue;
    }
    Object.assign(line, around([line, word]), { end: word.end });
    line.words.push(word);
  }
  return lines;
}

function continues(line: Line, word: Word): boolean {
  const gap = Math.max(word.x - line.x - line.width, line.x - word.x - word.width);
  const rise = word.y + word.height / 2 - line.y - line.height / 2;
  return word.start - line.end <= 1 && gap < WIDEST_SPACE * line.height && Math.abs(rise) < line.height / 2;
}

function around(boxes: readonly Box[]): Box {
  const [x, y] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** The part of the line that holds words of the span. */
export function boxOfSpan({ words }: Line, [start, end]: Readonly<Span>): Box | undefined {
  const held = words.filter((word) => word.start < end && start < word.end);
  return held.length > 0 ? around(held) : undefined;
}

/** Extends the span to word boundaries, which takes in the other part of a word broken over two lines. */
export function wholeWords(text: string, [start, end]: Readonly<Span>): Span {
  const from = Math.max(0, start - LONGEST_WORD);
  const words = new Intl.Segmenter(undefined, { granularity: "word" }).segment(
    text.slice(from, end + LONGEST_WORD),
  );
  const [first, last] = [words.containing(start - from), words.containing(end - 1 - from)];
  return first && last ? [from + first.index, from + last.index + last.segment.length] : [start, end];
}

/**
 * Where each page starts, in text order. A page appears twice if its footnotes follow a sentence that runs on
 * to the next page.
 */
export function pageStarts(pages: readonly (readonly number[])[]): PageStart[] {
  const starts: PageStart[] = [];
  for (const [index, numbers] of pages.entries()) {
    for (let at = 0; at < numbers.length; at += FIELDS) starts.push([numbers[at] ?? 0, index + 1]);
  }
  return starts.sort(([one], [other]) => one - other).filter(([, page], at) => page !== starts[at - 1]?.[1]);
}
