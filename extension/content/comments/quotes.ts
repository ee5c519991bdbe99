/** A comment's text, with "> " before each quoted line. */
import { type Box, closest, outermost, type Piece } from "../model/outline";
import { joinPieces } from "../model/text";
import type { Work } from "../scheduling/slices";
import { piecesOutside, type Post } from "./post";
import { WIDGET_NAME } from "./words";

const QUOTE_NAME = /(?:^|[\s_-])(?:quote|zitat|bbquote)(?:$|\s)|quote_?(?:container|box|content)/i;
/** "Ann wrote:" and "Click to expand", which the forum adds to a quotation. */
const ATTRIBUTION_NAME = /title(?:$|\s)|citation|attribution|expandLink|quote_?(?:head|author|expand)/i;
const LONGEST_ATTRIBUTION = 120;

export function piecesOf(
  pieces: readonly Piece[],
  { body, omitted }: Post,
  replies: readonly Post[] = [],
): Piece[] {
  const isAttribution = (box: Box) =>
    box.chars <= LONGEST_ATTRIBUTION &&
    (box.element.localName === "cite" || ATTRIBUTION_NAME.test(box.name)) &&
    isQuoted(box, body);
  return piecesOutside(pieces, body, [
    ...omitted,
    ...outermost(body, (box) => isAttribution(box) || WIDGET_NAME.test(box.name)),
    ...replies.map(({ item }) => item),
  ]);
}

export function* quotedText(pieces: readonly Piece[], body: Box): Work<string> {
  const { text, blocks } = yield* joinPieces(pieces);
  const byBlock = Map.groupBy(pieces, ({ block }) => block.element);
  return blocks
    .map(({ start, end, kind, element }, index) => {
      const written = text.slice(start, end);
      const own = byBlock.get(element) ?? [];
      // A paragraph that is all italic or highlighted counts as a quotation if more text follows it.
      const isItalic = index < blocks.length - 1 && isAllItalic(written, own, body);
      if (isItalic || (own[0] && isQuoted(own[0].block, body))) return written.replace(/^(?:> ?)*/gm, "> ");
      return kind === "code" ? written : written.replace(/^(?:> ?)+(?=[^\s=])/gm, "> ");
    })
    .join("\n\n");
}

/** Some sites wrap every comment in a blockquote, so the body itself does not count. */
function isQuoted(box: Box, body: Box): boolean {
  const isQuote = ({ element, name }: Box) => element.localName === "blockquote" || QUOTE_NAME.test(name);
  return (closest(box, (outer) => outer.depth <= body.depth || isQuote(outer))?.depth ?? 0) > body.depth;
}

function isAllItalic(written: string, pieces: readonly Piece[], body: Box): boolean {
  const isItalic = ({ element }: Box) => /^(?:i|em|mark)$/.test(element.localName);
  const slanted = pieces.filter(({ box }) => (closest(box, isItalic)?.depth ?? 0) > body.depth);
  if (slanted.length === 0) return false;
  const letters = (text: string) => text.replace(/\P{L}/gu, "");
  return letters(slanted.map(({ text }) => text).join("")).includes(letters(written));
}
