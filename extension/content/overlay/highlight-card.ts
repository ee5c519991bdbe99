/**
 * The card that a click on a public pick opens. The page can search and measure it, so it shows nothing
 * personal.
 */
import type { HighlightNote, Rating } from "../../messages/tab";
import type { Span } from "../../wire/page";
import { anchorAt, type Card, cardButton } from "./card";
import { isClickOnText, onTrusted } from "./overlay";

export interface Highlights {
  /** The highlight at a point of the window, and the box of its line there. */
  noteAt(x: number, y: number): { note: HighlightNote; span: Span; line: DOMRect } | undefined;
  /** Resolves to whether the rating was saved. */
  rate(pick: number, rating: Rating): Promise<boolean>;
  keep(span: Span, anchor: DOMRect): void;
}

/** Opens the card when a highlight is clicked. Never on hover, which would cover the text being read. */
export function offerOnHighlights(card: Card, highlights: Highlights, signal: AbortSignal): void {
  const onClick = (event: MouseEvent) => {
    const found = isClickOnText(event) && highlights.noteAt(event.clientX, event.clientY);
    if (!found) return;
    const anchor = anchorAt(event, found.line);
    const open = card.open(anchor);
    const rating = (label: string, value: Rating, after: () => void) =>
      cardButton(label, async () => {
        const wasTaken = await highlights.rate(found.note.pick, value);
        if (open.aborted) return;
        if (wasTaken) after();
        else card.fill(["That could not be saved. Try it in the side panel."]);
      });
    const offer = (liked: boolean) => {
      const more = rating("More like this", liked ? 0 : 1, () => offer(!liked));
      more.ariaPressed = String(liked);
      const less = rating("Less like this", -1, () => {
        const undo = rating("Undo", liked || found.note.liked ? 1 : 0, () => offer(liked));
        card.fill(["Removed from the summary"], undo);
      });
      const keep = cardButton("Keep", () => highlights.keep(found.span, anchor));
      card.fill([], more, less, keep);
    };
    offer(false);
  };
  onTrusted(window, "click", onClick, { signal, capture: true, passive: true });
}
