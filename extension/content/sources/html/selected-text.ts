/** The user's selection, which stands in for the article on a page that has none. */
import type { Outline, Piece } from "../../model/outline";

/** In characters. A shorter selection is a stray double click, with nothing to summarise. */
const SHORTEST_SELECTION = 40;

/** A copy of the selected range, which survives a click elsewhere. Undefined if it is too short. */
export function copyOfSelection(): Range | undefined {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  return range && range.toString().trim().length >= SHORTEST_SELECTION ? range.cloneRange() : undefined;
}

/** The outline's pieces, cut to the range. Using the outline leaves out hidden and typed text. */
export function piecesWithin(range: Range, { pieces }: Outline): Piece[] {
  return pieces
    .filter(({ node }) => range.intersectsNode(node))
    .map((piece) => {
      const start = piece.node === range.startContainer ? range.startOffset : 0;
      const end = piece.node === range.endContainer ? range.endOffset : undefined;
      // Pad with spaces, so that the text keeps its offsets in the node.
      return { ...piece, text: " ".repeat(start) + piece.text.slice(start, end) };
    })
    .filter(({ text }) => text.trim());
}
