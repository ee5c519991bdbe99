/**
 * A Markdown file, which browsers show as it is typed. Its marks are left out and its blocks get their kinds.
 * A parser would not say where in the file each word stands, which painting needs.
 */
import type { BlockKind } from "../../wire/page";
import type { Work } from "../scheduling/slices";
import type { Box, Gap, Outline, Piece } from "./outline";

const FILE_NAME = /\.(?:md|markdown|mdown|mkd|mdx|[rq]md)$/i;
/** In a file of another name: a fence, or a subheading. One "#" may be a script's comment. */
const TELLTALE = /^(?:```|#{2,4} \S)/m;
const FRONT_MATTER =
  /^(---|\+\+\+) *\r?\n(?=(?:(?:#[^\n]*)?\r?\n){0,20}[\w-]+ *[:=])[^]{0,10000}?\n\1 *\r?(?:\n|$)/;
const FENCE = /^[\s>]*(`{3,}(?!.*`)|~{3,})/;
const UNDERLINE = /^ {0,3}(?:=+|-+)\s*$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
/** A rule, or a link's definition. */
const NO_TEXT = /^\s*(?:[-*_=][-*_=\s]*$|\[[^\]^][^\]]*\]:\s)/;
const OPENERS: readonly [RegExp, BlockKind][] = [
  [/^ {0,3}#{1,6}\s+/, "heading"],
  [/^\s*(?:[-*+]|\d{1,9}[.)])\s+(?:\[[ xX]\]\s)?/, "item"],
  [/^\s*>[>\s]*/, "quote"],
  [/^\[\^[^\]]+\]:\s*/, "reference"],
  [/^\s*\|/, "table"],
];
/** Code within a line, whose text stays; then images, links' addresses, footnote marks, tags and emphasis. */
const INLINE =
  /`([^`]{1,500})`|!\[[^\]]{0,500}\]\([^)]{0,2000}\)|\[\^[^\]]{1,50}\]|\[(?=!\[|[^\]]{0,500}\][([])|\](?:\((?:[^()]|\([^()]{0,200}\)){0,2000}\)|\[[^\]]{0,100}\])|<\/?[a-z][^<>]{0,500}>|(?<![\p{L}\p{N}*_\\])[*_]{1,3}(?=[^\s*_])|(?<=[^\s*_\\])[*_]{1,3}(?![\p{L}\p{N}*_])|~~|\\(?=[*_`#[\]])|\s#+\s*$/gu;
const MAX_LINES = 100_000;

/** The text from `start` to `end` of the file. */
export interface Part {
  start: number;
  end: number;
  kind: BlockKind;
  level?: number;
  gap: Gap;
  isBold: boolean;
}

/** Null for any other page. */
export function* readMarkdown({ pieces }: Outline): Work<Piece[] | null> {
  const page = pieces[0]?.node.ownerDocument;
  if (!page || !/^text\/(?:plain|(?:x-)?markdown)$/.test(page.contentType)) return null;
  const text = pieces.map((piece) => piece.text).join("");
  const isNamed = page.contentType !== "text/plain" || FILE_NAME.test(page.location.pathname);
  if (!isNamed && !TELLTALE.test(text)) return null;
  const found: Piece[] = [];
  // A long file lies in several nodes. This one starts at `base`.
  let [index, base] = [0, 0];
  let block: Box | undefined;
  for (const { start, end, kind, level, gap, isBold } of markdownParts(text)) {
    for (let from = start, piece; from < end && (piece = pieces[index]);) {
      const own = piece.text.slice(from - base, end - base);
      if (own) {
        const opens = from === start && gap === "block";
        if (opens || !block) block = { ...piece.block, kind, level, keepsNewlines: kind === "code" };
        const placed = {
          offset: from - base,
          gap: from === start ? gap : "",
          chars: own.trim().length,
        } as const;
        found.push({ ...piece, ...placed, text: own, block, box: isBold ? { ...block, isBold } : block });
        from += own.length;
        if (found.length % 256 === 0) yield;
      } else [index, base] = [index + 1, base + piece.text.length];
    }
  }
  return found;
}

/** In order, and never overlapping. */
export function* markdownParts(text: string): Generator<Part> {
  let next = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  const lines = text.slice(next).split("\n", MAX_LINES);
  /** The kind of the block that the next line would continue, and that of the last block. */
  let open: BlockKind | undefined;
  let last: BlockKind | undefined;
  let fence: string | undefined;
  let inComment = false;
  let gap: Gap = "block";
  for (const [number, line] of lines.entries()) {
    const start = next;
    next += line.length + 1;
    const mark = FENCE.exec(line)?.[1];
    inComment ||= !fence && line.trimStart().startsWith("<!--");
    const isFence = !inComment && mark !== undefined && mark.startsWith(fence ?? "");
    if (isFence) fence = fence ? undefined : mark;
    if (isFence || inComment || (!fence && (/^[\s>]*$/.test(line) || NO_TEXT.test(line)))) {
      inComment &&= !line.includes("-->");
      open = undefined;
      continue;
    }
    if (!line.trim() || (open === "table" && TABLE_RULE.test(line))) continue;
    const isIndented = /^(?: {4}|\t)/.test(line) && (open === "code" || (!open && last !== "item"));
    const opener = fence || isIndented ? undefined : OPENERS.find(([pattern]) => pattern.test(line));
    const below = lines[number + 1] ?? "";
    let kind = opener?.[1] ?? open ?? (last === "item" && /^\s/.test(line) ? "item" : "paragraph");
    if (fence || isIndented) kind = "code";
    else if (TABLE_RULE.test(below)) kind = "table";
    else if (!opener && !open && UNDERLINE.test(below)) kind = "heading";
    else if (kind === "code") kind = "paragraph";
    if (kind !== open || kind === "table" || (opener && kind !== "quote")) gap = "block";
    else gap = gap === "block" ? gap : kind === "code" ? "\n" : " ";
    [open, last] = [kind === "heading" ? undefined : kind, kind];
    const from = opener?.[0].exec(line)?.[0].length ?? 0;
    const hashes = /#+/.exec(line.slice(0, from))?.[0].length;
    const level = kind === "heading" ? (hashes ?? (below.includes("=") ? 1 : 2)) : undefined;
    const closingBar = kind === "table" ? /\|\s*$/.exec(line)?.index : undefined;
    for (const [first, end, isBold] of kind === "code"
      ? [[0, line.length, false] as const]
      : unmarked(line.slice(0, closingBar), from)) {
      if (line.slice(first, end).trim()) {
        yield { start: start + first, end: start + end, kind, level, gap, isBold };
        gap = "";
      } else if (end > first) gap ||= " ";
    }
  }
}

/** The stretches of a line between its marks, and whether each is bold. */
function* unmarked(line: string, from: number): Generator<[number, number, boolean]> {
  let [read, isBold] = [from, false];
  for (const { 0: mark, 1: code, index } of line.slice(from).matchAll(INLINE)) {
    const at = from + index;
    yield [read, at, isBold];
    if (code) yield [at + 1, at + 1 + code.length, isBold];
    if (/^(?:\*\*|__)/.test(mark)) isBold = !isBold;
    read = at + mark.length;
  }
  yield [read, line.length, isBold];
}
