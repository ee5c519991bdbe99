/** A small card of words and buttons beside some text. It closes at a click elsewhere, Escape or a scroll. */
import { element } from "../../ui/dom";
import { onTrusted, type Overlay } from "./overlay";
import { placeBeside } from "./place";

export type Side = "above" | "below";

export class Card {
  private readonly card = element("div", "card");
  private shown: { anchor: DOMRect; side: Side; life: AbortController } | undefined;

  constructor(
    private readonly overlay: Overlay,
    signal: AbortSignal,
  ) {
    this.card.role = "dialog";
    this.card.ariaLabel = "Dwellmark highlight";
    this.card.ariaLive = "polite";
    this.card.lang = "en";
    // Otherwise mousedown on a button would clear the selection that the button acts on.
    this.card.addEventListener("mousedown", (event) => event.preventDefault());
    signal.addEventListener("abort", () => this.close());
  }

  /** Opens the card, which appears at the first `fill`. Returns a signal that fires when the card closes. */
  open(anchor: DOMRect, side: Side = "above"): AbortSignal {
    this.close();
    const life = new AbortController();
    this.shown = { anchor, side, life };
    const listening = { signal: life.signal, capture: true, passive: true };
    onTrusted(window, "pointerdown", (press) => this.overlay.owns(press) || this.close(), listening);
    onTrusted(window, "keydown", ({ key }) => key === "Escape" && this.close(), listening);
    for (const type of ["scroll", "resize"] as const) onTrusted(window, type, () => this.close(), listening);
    return life.signal;
  }

  fill(words: (Node | string)[], ...buttons: HTMLElement[]): void {
    if (!this.shown) return;
    const hadFocus = this.card.matches(":focus-within");
    this.card.replaceChildren(...(words.length > 0 ? [element("p", "", ...words)] : []), ...buttons);
    this.overlay.show(this.card);
    placeBeside(this.card, this.shown.anchor, this.shown.side === "below");
    if (hadFocus) buttons[0]?.focus({ preventScroll: true });
  }

  close(): void {
    this.shown?.life.abort();
    this.shown = undefined;
    this.overlay.hide(this.card);
  }
}

export function cardButton(label: string, action: () => unknown): HTMLElement {
  const button = element("button", "", label);
  onTrusted(button, "click", () => void action(), { once: true });
  return button;
}

/** A card's anchor for a click: a zero-width box on the clicked line, at the pointer. */
export function anchorAt({ clientX }: MouseEvent, line: DOMRect): DOMRect {
  return new DOMRect(clientX, line.top, 0, line.height);
}
