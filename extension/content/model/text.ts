/** Pieces joined into one text, with the way from its offsets (UTF-16 units) to the live nodes and back. */
import { FORMULA } from "../../messages/tab";
import { MAX_BLOCKS, MAX_TEXT_CHARS } from "../../wire/limits";
import type { Block, Span } from "../../wire/page";
import { firstPassing } from "./bisect";
import type { Work } from "../scheduling/slices";
import { BoldSpans } from "./bold";
import type { Box, Gap, Piece } from "./outline";
import { texOf } from "./tex";
import { type Unit, unitOf } from "./units";

/** Words separated by single white-space characters. Within a match, text offsets equal the node's plus a constant. */
const EVEN_STRETCH = /\S+(?:\s\S+){0,200}/g;
const EVEN_STRETCH_IN_LINE = /\S+(?:[^\S\n]\S+){0,200}/g;
const REFERENCES_HEADING =
  /^(?:[\dIVX]+\.? )?(?:references|bibliography|works cited|footnotes|literatur(?:verzeichnis)?|einzelnachweise|références|bibliographie|referencias|bibliografía|参考文献|脚注):?$/i;
const GAP_ORDER: readonly Gap[] = ["", " ", "\n", "block"];

export interface TextBlock extends Block {
  element: Element;
}

/** The text from `start` to `end` lies in `node` from `offset` on. */
interface Stretch {
  start: number;
  end: number;
  node: Text | Element;
  offset: number;
}

export class MappedText {
  constructor(
    readonly text: string,
    readonly blocks: readonly TextBlock[],
    /** What the author set in bold, in order. */
    readonly strong: Span[],
    private readonly stretches: readonly Stretch[],
  ) {}

  /** The same text, in the same nodes. */
  equals(other: MappedText): boolean {
    return (
      this.text === other.text &&
      this.stretches.every(({ node, offset }, index) => {
        const twin = other.stretches[index];
        return node === twin?.node && offset === twin.offset;
      }) &&
      this.blocks.every(({ element }, index) => element === other.blocks[index]?.element)
    );
  }

  /** The TeX of the formulas that have some, by their offsets. It is read only when a passage needs it. */
  formulas(): Map<number, string> {
    const formulas = new Map<number, string>();
    for (const { node, start, end } of this.stretches) {
      const tex = !isText(node) && this.text[start] === FORMULA && texOf(node, end > start + 1);
      if (tex) formulas.set(start, tex);
    }
    return formulas;
  }

  /** Sets the range to the span. False if the span is empty or the page has since changed under it. */
  select(range: Range, [start, end]: Readonly<Span>): boolean {
    const first = this.stretches[firstPassing(this.stretches, (stretch) => stretch.end > start)];
    const last = this.stretches[firstPassing(this.stretches, (stretch) => stretch.start >= end) - 1];
    if (!first || !last || first.start > last.start) return false;
    const from = first.offset + Math.max(0, start - first.start);
    const to = last.offset + Math.min(end, last.end) - last.start;
    if (!reaches(first.node, from) || !reaches(last.node, to)) return false;
    if (isText(first.node)) range.setStart(first.node, from);
    else range.setStartBefore(first.node);
    if (isText(last.node)) range.setEnd(last.node, to);
    else range.setEndAfter(last.node);
    return !range.collapsed;
  }

  /** One range for each node's share of the span, so that nothing left out of the text is inside one. */
  ranges([start, end]: Readonly<Span>): Range[] {
    const shares = new Map<Node, Span>();
    let index = firstPassing(this.stretches, (stretch) => stretch.end > start);
    for (let stretch; (stretch = this.stretches[index]) && stretch.start < end; index++) {
      const from = shares.get(stretch.node)?.[0] ?? Math.max(start, stretch.start);
      shares.set(stretch.node, [from, Math.min(end, stretch.end)]);
    }
    const ranges: Range[] = [];
    for (const share of shares.values()) {
      const range = new Range();
      if (!this.select(range, share)) continue;
      const previous = ranges.at(-1);
      if (previous && onlySpaceBetween(previous, range)) previous.setEnd(range.endContainer, range.endOffset);
      else ranges.push(range);
    }
    return ranges;
  }

  /** The part of the text that lies inside the range, if any. */
  spanOf(range: Range): Span | null {
    const root = range.startContainer.getRootNode();
    const stretches = this.stretches.filter(({ node }) => node.getRootNode() === root);
    const side = ({ node, offset }: Stretch, along: number) =>
      range.comparePoint(
        node,
        isText(node) ? Math.min(offset + along, node.length) : along && node.childNodes.length,
      );
    const first = stretches[firstPassing(stretches, (each) => side(each, each.end - each.start) >= 0)];
    const last = stretches[firstPassing(stretches, (each) => side(each, 0) > 0) - 1];
    if (!first || !last) return null;
    const within = (stretch: Stretch, offset: number) =>
      Math.min(stretch.end, stretch.start + Math.max(0, offset - stretch.offset));
    const start =
      isText(first.node) && first.node === range.startContainer
        ? within(first, range.startOffset)
        : first.start;
    const end =
      isText(last.node) && last.node === range.endContainer ? within(last, range.endOffset) : last.end;
    return start < end ? [start, end] : null;
  }
}

export function* joinPieces(pieces: readonly Piece[]): Work<MappedText> {
  const parts: string[] = [];
  const blocks: TextBlock[] = [];
  const stretches: Stretch[] = [];
  const bold = new BoldSpans();
  let length = 0;
  let gap: Gap = "block";
  /** The white space since the last word, as it is written. */
  let space = "";
  let block: TextBlock | undefined;
  let last: { block: Box; unit: Unit } | undefined;

  joining: for (const piece of pieces) {
    const { node, text, box } = piece;
    const unit = last?.block === piece.block ? last.unit : unitOf(piece.block);
    const isSameUnit = last?.unit.box === unit.box;
    gap = isSameUnit ? wider(gap, piece.gap) : "block";
    // The boxes within a unit do not end its block.
    const isOneBlock = unit.kind === "code" || unit.column !== undefined || last?.block !== piece.block;
    if (isSameUnit && isOneBlock && gap === "block") gap = unit.kind === "code" ? "\n" : " ";
    // Write a "|" for each empty cell too, so that each value stays under its header.
    let bars = "| ".repeat(Math.max(0, (unit.column ?? 0) - (isSameUnit ? (last?.unit.column ?? 0) : 0)));
    last = { block: piece.block, unit };
    space += piece.space ?? piece.gap.replace("block", "\n");
    const isTerm = [piece.block, piece.block.parent].some((each) => each?.element.localName === "dt");
    let read = 0;
    for (const { 0: words, index } of text.matchAll(
      box.keepsNewlines ? EVEN_STRETCH_IN_LINE : EVEN_STRETCH,
    )) {
      gap = wider(gap, gapOf(text.slice(read, index), piece));
      space += text.slice(read, index);
      let joint: string = gap;
      if (gap === "block") joint = block ? "\n\n" : "";
      else if (unit.kind === "code" && box.keepsNewlines) joint = codeSpace(space);
      else if (unit.column !== undefined && (gap || bars)) joint = " ";
      const start = length + joint.length + bars.length;
      if (start + words.length > MAX_TEXT_CHARS || blocks.length >= MAX_BLOCKS) break joining;
      length = start + words.length;
      if (!block || gap === "block") {
        const { kind, box: holder } = unit;
        block = { start: start - bars.length, end: length, kind, element: holder.element };
        if (kind === "heading") block.level = piece.block.level;
        blocks.push(block);
      }
      block.end = length;
      parts.push(joint, bars, words.replace(/[^\S ]/g, " "));
      stretches.push({ start, end: length, node, offset: (piece.offset ?? 0) + index });
      bold.add([start, length], block, box.isBold, isTerm);
      read = index + words.length;
      gap = space = bars = "";
      if (stretches.length % 128 === 0) yield;
    }
    space = text.slice(read);
    gap = gapOf(space, piece);
  }
  const text = parts.join("");
  markReferences(text, blocks);
  levelTerms(blocks);
  return new MappedText(text, blocks, bold.standingOut(), stretches);
}

/** Keeps indentation and one empty line, and drops the spaces at a line's end. */
function codeSpace(space: string): string {
  const lines = space.split("\n");
  return "\n".repeat(Math.min(2, lines.length - 1)) + (lines.at(-1) ?? "").replace(/[^\t ]/g, " ");
}

/** A heading without a level, such as a definition list's term, ranks just under the last one that has a level. */
function levelTerms(blocks: TextBlock[]): void {
  let above = 1;
  for (const block of blocks) {
    if (block.level !== undefined) above = block.level;
    else if (block.kind === "heading") block.level = Math.min(above + 1, 6);
  }
}

/** What stands under a heading such as "References", up to the next heading. */
function markReferences(text: string, blocks: TextBlock[]): void {
  let inReferences = false;
  for (const block of blocks) {
    if (block.kind === "heading") inReferences = REFERENCES_HEADING.test(text.slice(block.start, block.end));
    else if (inReferences) block.kind = "reference";
  }
}

function gapOf(space: string, { box }: Piece): Gap {
  const newlines = box.keepsNewlines ? space.split("\n").length - 1 : 0;
  if (newlines === 0) return space ? " " : "";
  return newlines > 1 && box.kind !== "code" ? "block" : "\n";
}

function wider(one: Gap, other: Gap): Gap {
  return GAP_ORDER.indexOf(one) > GAP_ORDER.indexOf(other) ? one : other;
}

function isText(node: Node): node is Text {
  return node.nodeType === Node.TEXT_NODE;
}

function reaches(node: Text | Element, offset: number): boolean {
  return node.isConnected && (!isText(node) || offset <= node.length);
}

function onlySpaceBetween(before: Range, after: Range): boolean {
  if (before.endContainer.getRootNode() !== after.startContainer.getRootNode()) return false;
  if (after.comparePoint(before.endContainer, before.endOffset) > 0) return false;
  const between = new Range();
  between.setStart(before.endContainer, before.endOffset);
  between.setEnd(after.startContainer, after.startOffset);
  return between.toString().trim() === "";
}
