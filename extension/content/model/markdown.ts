/** A Markdown file, which browsers show as it is typed. Its marks are left out and its blocks get their kinds. */
import type { SyntaxNode } from "@lezer/common";
import { type MarkdownConfig, parser, Strikethrough, Table, TaskList } from "@lezer/markdown";
import type { BlockKind } from "../../wire/page";
import type { Work } from "../scheduling/slices";
import type { Box, Gap, Outline, Piece } from "./outline";

const FILE_NAME = /\.(?:md|markdown|mdown|mkd|mdx|[rq]md)$/i;
/** In a file of another name: a fence, or a subheading. One "#" may be a script's comment. */
const TELLTALE = /^(?:```|#{2,4} \S)/m;
const FRONT_MATTER =
  /^(---|\+\+\+) *\r?\n(?=(?:(?:#[^\n]*)?\r?\n){0,20}[\w-]+ *[:=])[^]{0,10000}?\n\1 *\r?(?:\n|$)/;
/** The parser's nodes that hold a block's text, and those that hold none. */
const TEXT_BLOCK = /^(?:Paragraph|Task|\w+Heading\d|CodeBlock|FencedCode|TableHeader|TableRow|HTMLBlock)$/;
const HIDDEN = /Mark$|^(?:TaskMarker|CodeInfo|Image|LinkTitle|LinkLabel|HTMLTag|Comment)$/;
const TAG = /<[^<>]*>/g;
const FOOTNOTE = /^\[\^[^\]]+\]:?/;

/** The parser's time grows with the square of a paragraph's marks, so one as long as a log keeps them. */
const LONGEST_MARKED = 5000;
const LONG_PARAGRAPH: MarkdownConfig = {
  parseInline: [
    { name: "Long", before: "Escape", parse: ({ text, end }) => (text.length > LONGEST_MARKED ? end : -1) },
  ],
};
/** Made at first use, since few pages need it. */
let github: typeof parser | undefined;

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
  for (const { start, end, kind, level, gap, isBold } of yield* markdownParts(text)) {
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
export function* markdownParts(file: string): Work<Part[]> {
  // Blanked and not cut off, so that offsets stay those of the file.
  const text = file.replace(FRONT_MATTER, (front) => "\n".repeat(front.length));
  const parsing = (github ??= parser.configure([Table, Strikethrough, TaskList, LONG_PARAGRAPH])).startParse(
    text,
  );
  let tree;
  while (!(tree = parsing.advance())) yield;
  const parts: Part[] = [];
  const cursor = tree.cursor();
  for (let isBlock = false; cursor.next(!isBlock);) {
    if (!(isBlock = TEXT_BLOCK.test(cursor.name))) continue;
    const kind = kindOf(cursor.node, text);
    const level = kind === "heading" ? Number(cursor.name.at(-1)) : undefined;
    let gap: Gap = "block";
    for (const [start, end, isBold] of unmarked(cursor.node, text)) {
      const own = text.slice(start, end);
      if (own.trim()) {
        parts.push({ start, end, kind, level, gap, isBold });
        gap = "";
      } else if (kind !== "code") gap ||= own && " ";
      else if (own.includes("\n")) gap ||= "\n";
    }
    yield;
  }
  return parts;
}

function kindOf({ name, parent, from, to }: SyntaxNode, text: string): BlockKind {
  if (name.includes("Heading")) return "heading";
  if (name.includes("Code")) return "code";
  if (name.startsWith("Table")) return "table";
  if (parent?.name === "ListItem") return "item";
  if (parent?.name === "Blockquote") return "quote";
  return FOOTNOTE.test(text.slice(from, to)) ? "reference" : "paragraph";
}

/** The stretches of a node between its marks, and whether each is bold. */
function* unmarked(node: SyntaxNode, text: string, inBold = false): Generator<[number, number, boolean]> {
  const { name, from, to } = node;
  const isBold = inBold || name === "StrongEmphasis";
  let read = name === "Escape" ? from + 1 : from;
  if (name === "Paragraph") read += FOOTNOTE.exec(text.slice(from, to))?.[0].length ?? 0;
  if (name === "HTMLBlock") {
    for (const { 0: tag, index } of text.slice(from, to).matchAll(TAG)) {
      yield [read, from + index, isBold];
      read = from + index + tag.length;
    }
  }
  // The parser takes any brackets for a link, as in "list[0]". Those keep their marks.
  const isBareLink =
    name === "Link" && node.getChildren("LinkMark").length < 3 && !node.getChild("LinkLabel");
  for (let child = isBareLink ? null : node.firstChild; child; child = child.nextSibling) {
    if (child.from < read) continue;
    yield [read, child.from, isBold];
    if (!isHidden(child, text)) yield* unmarked(child, text, isBold);
    read = child.to;
  }
  yield [read, to, isBold];
}

function isHidden({ name, parent, from, to, prevSibling, nextSibling }: SyntaxNode, text: string): boolean {
  if (name === "TableDelimiter") return !prevSibling || !nextSibling; // bars between cells stay
  if (name === "URL") return parent?.name === "Link";
  return name === "Link" ? FOOTNOTE.test(text.slice(from, to)) : HIDDEN.test(name);
}
