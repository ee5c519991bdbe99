/** Scrolls to a comment, draws a ring around it, and shows a bar with a button to go back. */
import type { FrameBox } from "../../messages/frames";
import { element } from "../../ui/dom";
import { drawnParent } from "../model/elements";
import { hasLightText } from "../paint";
import { onTrusted, type Overlay } from "./overlay";
import { Spotlight } from "./spotlight";

export class CommentVisit {
  private readonly bar = element("div", "card way-back");
  private readonly ring: Spotlight;
  private life: AbortController | undefined;

  constructor(
    private readonly overlay: Overlay,
    signal: AbortSignal,
  ) {
    this.bar.lang = "en";
    this.ring = new Spotlight(overlay, "ring");
    signal.addEventListener("abort", () => this.end());
  }

  /**
   * Goes to the comment. The back button calls `toSpot`, or by default restores the present scroll position.
   *
   * For a comment in a frame, `comment` is the frame's element, and `inFrame` scrolls to the comment inside
   * and resolves to its box there.
   */
  begin(comment: Element, toSpot?: () => void, inFrame?: () => Promise<FrameBox | undefined>): void {
    this.end();
    const goBack = toSpot ?? scrollRestorer(comment);
    // A comment's element may hold a long thread of replies, and its own words are at the top.
    const isTall = comment.getBoundingClientRect().height > innerHeight * 0.7;
    comment.scrollIntoView({ block: isTall ? "start" : "center", behavior: "instant" });
    if (isTall) scrollBy({ top: -innerHeight / 5, behavior: "instant" });
    const { signal } = (this.life = new AbortController());
    let part: FrameBox | undefined;
    const draw = () => {
      const outer = comment.getBoundingClientRect();
      const { paddingLeft, paddingTop } = getComputedStyle(comment);
      const left = outer.left + comment.clientLeft + parseFloat(paddingLeft);
      const top = outer.top + comment.clientTop + parseFloat(paddingTop);
      if (part) this.ring.show([new DOMRect(left + part.x, top + part.y, part.width, part.height)]);
      else if (!inFrame) this.ring.show([outer]);
    };
    draw();
    void inFrame?.().then((box) => {
      part = box;
      if (!signal.aborted) draw();
    });
    const stayHere = () => {
      const hadFocus = this.bar.matches(":focus-within");
      this.end();
      if (hadFocus) moveFocusTo(comment);
    };

    const back = element("button", "", toSpot ? "Back to the text" : "Go back");
    const stay = element("button", "", "Stay here");
    onTrusted(back, "click", () => {
      this.end();
      goBack();
    });
    onTrusted(stay, "click", stayHere);
    this.bar.replaceChildren(back, stay);
    this.bar.style.colorScheme = hasLightText(comment) ? "dark" : "light";
    this.overlay.show(this.bar);
    back.focus({ preventScroll: true });

    const listening = { signal, capture: true, passive: true };
    onTrusted(window, "keydown", ({ key }) => key === "Escape" && stayHere(), listening);
    for (const type of ["scroll", "resize"] as const) onTrusted(window, type, draw, listening);
  }

  end(): void {
    this.life?.abort();
    this.ring.hide();
    this.overlay.hide(this.bar);
  }
}

/** Gives a function that scrolls the boxes around the element, the window among them, back to where they are now. */
function scrollRestorer(inner: Element): () => void {
  const tops = new Map<Element, number>();
  for (let box = drawnParent(inner); box; box = drawnParent(box)) tops.set(box, box.scrollTop);
  return () => tops.forEach((top, box) => box.scrollTo({ top, behavior: "instant" }));
}

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

function takesFocus(target: Element): boolean {
  (target as HTMLElement).focus({ preventScroll: true });
  return target.matches(":focus");
}

/**
 * Moves the keyboard focus to the comment without adding a tabindex to the page. If nothing in it is
 * focusable, the last control before it is focused and blurred, so that Tab continues from there.
 */
function moveFocusTo(comment: Element): void {
  if ([comment, ...comment.querySelectorAll(FOCUSABLE)].some(takesFocus)) return;
  const controls = [...(comment.getRootNode() as ParentNode).querySelectorAll<HTMLElement>(FOCUSABLE)];
  const isBefore = (each: Element) =>
    comment.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_PRECEDING;
  controls.filter(isBefore).findLast(takesFocus)?.blur();
  getSelection()?.collapse(comment);
}
