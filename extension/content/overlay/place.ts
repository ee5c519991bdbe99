/** Pixels between a card and its anchor, and between it and the window's edge. */
const GAP = 8;

/** Puts a shown card above the anchor, or below it where there is no room, and always inside the window. */
export function placeBeside(card: HTMLElement, anchor: DOMRectReadOnly): void {
  const { width, height } = card.getBoundingClientRect();
  const rightmost = (visualViewport?.width ?? innerWidth) - width - GAP;
  const above = anchor.top - GAP - height;
  card.style.left = `${Math.max(GAP, Math.min(anchor.left + (anchor.width - width) / 2, rightmost))}px`;
  card.style.top = `${above >= GAP ? above : anchor.bottom + GAP}px`;
}
