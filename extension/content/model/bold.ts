/** What the author set in bold. */
import { MAX_BOLD_SPANS } from "../../wire/limits";
import type { Block, BlockKind, Span } from "../../wire/page";

export const PROSE_KINDS = new Set<BlockKind>(["paragraph", "item", "quote"]);

/** Gathers the bold stretches of a text while it is joined. */
export class BoldSpans {
  private readonly spans: Span[] = [];
  private openIn: Block | undefined;
  private proseChars = 0;
  private boldChars = 0;

  /** Call it for every stretch of the text, in order. A definition list's term counts as bold however it is drawn. */
  add([start, end]: Span, block: Block, isBold: boolean, isTerm: boolean): void {
    const isProse = PROSE_KINDS.has(block.kind);
    if (isProse) this.proseChars += end - start;
    if (isProse && isBold) this.boldChars += end - start;
    const counts = isTerm || (isProse && isBold);
    const last = this.spans.at(-1);
    if (counts && last && this.openIn === block) last[1] = end;
    else if (counts) this.spans.push([start, end]);
    this.openIn = counts ? block : undefined;
  }

  /** Where most of the prose is bold, none of it stands out. */
  standingOut(): Span[] {
    return this.boldChars > this.proseChars / 2 ? [] : this.spans.slice(0, MAX_BOLD_SPANS);
  }
}
