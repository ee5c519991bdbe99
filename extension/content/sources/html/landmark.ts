/**
 * A page sees every scroll, and could move its text about to learn which private mark we scroll to. So we
 * scroll to a landmark instead, which is the same for all text in one horizontal band of the page.
 */
import { rectsOf } from "../../model/frame";

/**
 * The first letter in the same band as the range, searching only inside `within`. `bandOf` numbers the bands.
 */
export function landmarkOf(passage: Range, within: Node, bandOf: (top: number) => number): Range {
  const [line] = rectsOf(passage);
  let landmark = passage;
  if (!line) return landmark;
  const band = bandOf(line.top);
  for (const letter of lettersBefore(passage, within)) {
    const [rect] = rectsOf(letter);
    if (!rect?.width) continue;
    if (bandOf(rect.top) !== band) break;
    landmark = letter;
  }
  return landmark;
}

/** Yields a range for each rendered letter, going backwards from the start of the given range. */
function* lettersBefore({ startContainer, startOffset }: Range, within: Node): Generator<Range> {
  const page = startContainer.ownerDocument ?? document;
  const root = within.contains(startContainer) ? within : startContainer.getRootNode();
  const walker = page.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  walker.currentNode = startContainer;
  for (let node: Node | null = startContainer; node; node = walker.previousNode()) {
    const range = page.createRange();
    range.selectNodeContents(node);
    if (range.getClientRects().length === 0) continue;
    const last = (node.nodeValue?.length ?? 0) - 1;
    for (let at = node === startContainer ? Math.min(startOffset, last) : last; at >= 0; at--) {
      if (node.nodeValue?.[at]?.trim() === "") continue;
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      yield range.cloneRange();
    }
  }
}
