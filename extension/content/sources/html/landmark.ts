/**
 * The page sees every scroll, and can move its text about to learn which text a scroll follows. So scrolls never
 * follow a passage itself, but a landmark that it shares with all the text in the same band of the page.
 */
import { rectsOf } from "../../model/frame";

/** The first letter in the passage's band, looking back no further than `within`. `bandOf` numbers the bands. */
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

/** Backwards, from the passage's own first letter. */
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
