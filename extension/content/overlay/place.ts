/** Pixels between a card and its anchor, and between it and the window's edge. */
const GAP = 8;

/** Puts a shown card above or below the anchor, or on its other side where there is no room. */
export function placeBeside(card: HTMLElement, anchor: DOMRectReadOnly, prefersBelow = false): void {
  const { width, height } = card.getBoundingClientRect();
  const rightmost = (visualViewport?.width ?? innerWidth) - width - GAP;
  const above = anchor.top - GAP - height;
  card.style.left = `${Math.max(GAP, Math.min(anchor.left + (anchor.width - width) / 2, rightmost))}px`;
  const isBelow = above < GAP || (prefersBelow && anchor.bottom + 2 * GAP + height <= innerHeight);
  card.style.top = `${isBelow ? anchor.bottom + GAP : above}px`;
}

/** Pixels between a card in the margin and the text, which leave room for the marks. */
const MARGIN_GAP = 46;
const TALLEST = 420;

/** Puts a shown card in the margin if that is wide enough, or else under or over the text, never on it. */
export function placeClearOf(card: HTMLElement, text: DOMRectReadOnly, isRightToLeft: boolean): void {
  const windowWidth = visualViewport?.width ?? innerWidth;
  const { width } = card.getBoundingClientRect();
  const beside = isRightToLeft ? text.right + MARGIN_GAP : text.left - MARGIN_GAP - width;
  const fitsBeside = beside >= GAP && beside + width <= windowWidth - GAP;
  const [above, below] = [text.top - 2 * GAP, innerHeight - text.bottom - 2 * GAP];
  const room = fitsBeside ? innerHeight - 2 * GAP : Math.max(above, below, innerHeight / 3);
  card.style.maxHeight = `${Math.min(TALLEST, room)}px`;
  const { height } = card.getBoundingClientRect();
  const inLine = isRightToLeft ? text.right - width : text.left;
  const clear = height <= below || below >= above ? text.bottom + GAP : text.top - GAP - height;
  const within = (value: number, most: number) => `${Math.max(GAP, Math.min(value, most - GAP))}px`;
  card.style.left = within(fitsBeside ? beside : inLine, windowWidth - width);
  card.style.top = within(fitsBeside ? text.top - GAP : clear, innerHeight - height);
}
