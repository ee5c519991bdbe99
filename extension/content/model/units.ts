/** Text that lies in several elements and is one block: a table's row, a piece of code, a heading, a short item. */
import type { BlockKind } from "../../wire/page";
import { type Box, closest } from "./outline";

/** In characters. A longer cell is page layout, with prose inside, unless its table has a header. */
const LONGEST_CELL = { plain: 400, underHeader: 2000 };
/** An item up to this long is one line, even if its amount, unit and name are laid out as boxes. */
const LONGEST_LINE_ITEM = 200;
const CELL_ROLE = /^(?:cell|gridcell|columnheader|rowheader)$/;

export interface Unit {
  /** The box that holds the whole block. */
  box: Box;
  kind: BlockKind;
  /** In a table's row: the column, from 0. */
  column?: number;
}

/** The unit that a block's text belongs to. */
export function unitOf(block: Box): Unit {
  const { kind } = block;
  if (kind === "code" || kind === "heading") {
    return { box: closest(block, (box) => box.parent?.kind !== kind) ?? block, kind };
  }
  if (kind === "reference" || kind === "caption") return { box: block, kind };
  const cell = closest(block, isCell);
  if (cell?.parent && isDataRow(cell.parent)) {
    return { box: cell.parent, kind: "table", column: columnOf(cell.element) };
  }
  if (kind === "table" && cell && cell.chars > LONGEST_CELL.plain) return { box: block, kind: "paragraph" };
  const item = kind === "item" ? closest(block, ({ element }) => /^(?:li|p)$/.test(element.localName)) : null;
  return { box: item?.isBlock && item.chars <= LONGEST_LINE_ITEM ? item : block, kind };
}

const dataRows = new WeakMap<Box, boolean>();

export function isDataRow(row: Box): boolean {
  let isData = dataRows.get(row);
  if (isData === undefined) {
    const { element, children } = row;
    const isShorterThan = (limit: number) => children.every(({ chars }) => chars <= limit);
    isData =
      row.isBlock &&
      children.filter(isCell).length > 1 &&
      !element.querySelector("table, pre, h1, h2") &&
      (isShorterThan(LONGEST_CELL.plain) || (isShorterThan(LONGEST_CELL.underHeader) && hasHeader(element)));
    dataRows.set(row, isData);
  }
  return isData;
}

function hasHeader(row: Element): boolean {
  return row.closest("table")?.rows[0]?.querySelector(":scope > th") != null;
}

function isCell({ element }: Box): boolean {
  return /^t[dh]$/.test(element.localName) || CELL_ROLE.test(element.getAttribute("role") ?? "");
}

function columnOf(cell: Element): number {
  let column = 0;
  for (let before = cell.previousElementSibling; before; before = before.previousElementSibling) {
    if (before.checkVisibility()) column++;
  }
  return column;
}
