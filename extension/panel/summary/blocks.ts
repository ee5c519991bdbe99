/** Groups an outline's lines into the paragraphs, items, tables and code that they came from. */
import type { OutlineLine } from "../../messages/outline";
import type { LineKind, Unit } from "../../wire/summary";

export interface SetLine extends OutlineLine {
  /** The separator from the previous line in its block, with an ellipsis if text was left out. */
  joint: string;
}

export interface SetBlock {
  kind: LineKind;
  lines: [SetLine, ...SetLine[]];
}

/** In characters. A gap this small between two lines is only white space, so no text was left out. */
export const WIDEST_JOIN = 2;
const CELL_BORDER = " | ";

export const cellsOf = ({ text }: OutlineLine) => text.split(CELL_BORDER);

/** Whether an item starts with its own number or bullet, and so needs no other. */
export const hasMarker = ({ text }: OutlineLine) => /^(\(?\d{1,3}[.)]|[•◦▪*–-])\s/.test(text);

/** Groups consecutive lines into blocks. Keywords become a plain list, wherever they came from. */
export function blocksOf(lines: readonly OutlineLine[], unit: Unit): SetBlock[] {
  if (unit === "keyword")
    return lines.map((line) => ({ kind: "item", lines: [{ ...line, kind: "item", joint: "" }] }));
  const blocks: SetBlock[] = [];
  for (const line of lines) {
    const block = blocks.at(-1);
    const last = block?.lines.at(-1);
    if (last && runsOn(last, line)) block?.lines.push({ ...line, joint: jointOf(last, line) });
    else blocks.push({ kind: line.kind, lines: [{ ...line, joint: "" }] });
  }
  return blocks;
}

function runsOn(last: OutlineLine, line: OutlineLine): boolean {
  if (last.kind !== line.kind) return false;
  if (line.kind === "table" && cellsOf(last).length === cellsOf(line).length) return true;
  // Headings that are not picks all have block -1, and must not be merged.
  return last.block === line.block && line.block !== -1;
}

function jointOf(last: OutlineLine, line: OutlineLine): string {
  const gap = line.start - last.end;
  if (line.kind === "table") return "";
  if (line.kind === "code") return gap > WIDEST_JOIN ? "\n…\n" : "\n";
  return gap > WIDEST_JOIN ? " … " : " ".repeat(Math.sign(Math.max(0, gap)));
}

/** Returns a function that gives a heading's depth among the levels in these lines, counting from 0. */
export function depthsOf(lines: readonly OutlineLine[]): (heading: OutlineLine) => number {
  const levels = [...new Set(lines.flatMap(({ level }) => level ?? []))].sort();
  return ({ level }) => (level === undefined ? Math.max(0, levels.length - 1) : levels.indexOf(level));
}

/** Maps the start of the first pick on each PDF page to that page's number. */
export function pageTurns(
  lines: readonly OutlineLine[],
  pageOf: (offset: number) => number | undefined,
): Map<number, number> {
  const turns = new Map<number, number>();
  let last: number | undefined;
  for (const { start, pick } of lines) {
    const page = pick && pageOf(start);
    if (page && page !== last) turns.set(start, (last = page));
  }
  return turns;
}
