/**
 * Invisible text over one drawn page, for highlights to be painted on. Each printed line is a row of equal
 * cells, stretched to its size, so that a range of cells covers any run of its words.
 */
import { firstPassing } from "../../content/model/bisect";
import { element } from "../../ui/dom";
import type { Span } from "../../wire/page";
import { type Box, boxOfSpan, type Line, linesOf, type Word } from "./words";

/**
 * Cap on the cells in a row. A cell is about a point wide, and a highlight's ends are accurate to one cell.
 */
const MOST_CELLS = 1000;
const CELL = "_";

let cell: { width: number; height: number } | undefined;

function measureCell(): { width: number; height: number } {
  const row = element("div", "sheet-row", CELL.repeat(100));
  document.body.append(row);
  const { width, height } = row.getBoundingClientRect();
  row.remove();
  return { width: width / 100, height };
}

export class Sheet {
  readonly element = element("div", "sheet");
  private readonly rows: (Line & { cells: Text })[];

  /** `words` and `width` are in points. */
  constructor(
    readonly words: readonly Word[],
    private readonly width: number,
  ) {
    const { width: cellWidth, height: cellHeight } = (cell ??= measureCell());
    this.element.ariaHidden = "true";
    this.element.style.width = `${width}px`;
    this.rows = linesOf(words).map((line) => {
      const cells = new Text(CELL.repeat(Math.min(MOST_CELLS, Math.ceil(line.width) || 1)));
      const row = this.element.appendChild(element("div", "sheet-row", cells));
      const stretch = [line.width / cells.length / cellWidth, line.height / cellHeight];
      row.style.transform = `translate(${line.x}px, ${line.y}px) scale(${stretch.join()})`;
      return { ...line, cells };
    });
  }

  ranges(span: Readonly<Span>): Range[] {
    const first = firstPassing(this.rows, ({ end }) => end > span[0]);
    const last = firstPassing(this.rows, ({ start }) => start >= span[1]);
    return this.rows.slice(first, last).flatMap((row) => {
      const box = boxOfSpan(row, span);
      if (!box || row.width === 0) return [];
      const cellAt = (x: number) => Math.round(((x - row.x) / row.width) * row.cells.length);
      const range = new Range();
      range.setStart(row.cells, cellAt(box.x));
      range.setEnd(row.cells, cellAt(box.x + box.width));
      return [range];
    });
  }

  /** The words, with their boxes in the window as it is now. */
  inWindow(): Word[] {
    const { left, top, width } = this.element.getBoundingClientRect();
    const scale = width / this.width;
    return this.words.map((word) => {
      const [x, y] = [left + word.x * scale, top + word.y * scale];
      return { ...word, x, y, width: word.width * scale, height: word.height * scale };
    });
  }
}

export function hasMiddleIn({ x, y, width, height }: Box, { left, right, top, bottom }: DOMRect): boolean {
  const [across, down] = [x + width / 2, y + height / 2];
  return left <= across && across <= right && top <= down && down <= bottom;
}
