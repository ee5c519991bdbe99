/** The card with the comments behind a passage. It follows the pointer's lead until a click or a key pins it. */
import { boundsOf } from "../model/frame";
import { element } from "../../ui/dom";
import { counted, goToButton, reactionItem } from "../../ui/reactions";
import type { Reaction, Source } from "../../wire/salience";
import { Timer } from "../scheduling/timer";
import type { Marked } from "./comment-marks";
import { linesOf } from "./margin-layout";
import { onTrusted, type Overlay } from "./overlay";
import { placeClearOf } from "./place";
import { Spotlight } from "./spotlight";

/** Long enough for the pointer to cross from the mark to the card. */
const LINGER_MS = 400;

export interface Opening {
  group: Marked[];
  sources: readonly Source[];
  button?: HTMLElement;
  /** What takes the user to this comment, if it is in the page. */
  wayTo(reaction: Reaction, from: Marked): (() => void) | undefined;
}

export class CommentCard {
  private readonly card = element("div", "card comments");
  private readonly spotlight: Spotlight;
  private readonly leaving: Timer;
  private shown: (Opening & { isPinned: boolean; life: AbortController }) | undefined;

  constructor(
    private readonly overlay: Overlay,
    signal: AbortSignal,
  ) {
    Object.assign(this.card, {
      role: "dialog",
      ariaLabel: "Comments on this passage",
      lang: "en",
      tabIndex: 0,
    });
    this.spotlight = new Spotlight(overlay, "wash");
    this.leaving = new Timer(() => this.close(), signal);
    onTrusted(this.card, "pointerenter", () => this.stay());
    onTrusted(this.card, "pointerleave", () => this.leave());
    onTrusted(this.card, "pointerdown", () => this.pin());
    signal.addEventListener("abort", () => this.close());
  }

  get isPinned(): boolean {
    return this.shown?.isPinned ?? false;
  }

  get group(): readonly Marked[] {
    return this.shown?.group ?? [];
  }

  open(opening: Opening): void {
    this.close();
    const life = new AbortController();
    this.shown = { ...opening, isPinned: false, life };
    if (opening.button) opening.button.ariaExpanded = "true";
    this.card.style.colorScheme = opening.group[0]?.anchor.isOnDark ? "dark" : "light";
    this.card.replaceChildren(...opening.group.map((marked) => section(marked, opening)));
    this.place();
    const listening = { signal: life.signal, capture: true, passive: true };
    onTrusted(window, "pointerdown", (press) => this.overlay.owns(press) || this.close(), listening);
    onTrusted(window, "focusin", (move) => this.overlay.owns(move) || this.close(), listening);
    onTrusted(window, "keydown", ({ key }) => key === "Escape" && this.close(), listening);
    for (const type of ["scroll", "resize"] as const) onTrusted(window, type, () => this.follow(), listening);
  }

  pin(takeFocus = false): void {
    this.stay();
    if (this.shown) this.shown.isPinned = true;
    if (takeFocus) this.card.focus({ preventScroll: true });
  }

  stay(): void {
    this.leaving.cancel();
  }

  /** The pointer has gone elsewhere. */
  leave(): void {
    if (this.shown && !this.shown.isPinned) this.leaving.ensure(LINGER_MS);
  }

  close(): void {
    const { shown } = this;
    if (!shown) return;
    this.shown = undefined;
    shown.life.abort();
    this.stay();
    if (shown.button) shown.button.ariaExpanded = "false";
    if (this.card.matches(":focus-within")) shown.button?.focus({ preventScroll: true });
    this.overlay.hide(this.card);
    this.spotlight.hide();
  }

  private lines(): DOMRect[] {
    return this.group.flatMap(({ anchor }) => linesOf(anchor));
  }

  private follow(): void {
    if (this.isPinned && this.lines().some(({ top, bottom }) => bottom > 0 && top < innerHeight))
      this.place();
    else this.close();
  }

  private place(): void {
    const lines = this.lines();
    const anchor = this.group[0]?.anchor;
    if (!anchor || lines.length === 0) return this.close();
    const { left, width } = boundsOf(anchor.column);
    const top = Math.min(...lines.map((line) => line.top));
    const bottom = Math.max(...lines.map((line) => line.bottom));
    this.spotlight.show(lines);
    this.overlay.show(this.card);
    placeClearOf(this.card, new DOMRect(left, top, width, bottom - top), anchor.isRightToLeft);
  }
}

function section(marked: Marked, opening: Opening): HTMLElement {
  const { readers, reactions, text } = marked.passage;
  const items = reactions.map((reaction) => {
    const go = opening.wayTo(reaction, marked);
    if (!go) return reactionItem(reaction, opening.sources);
    const button = goToButton(reaction);
    onTrusted(button, "click", go);
    return reactionItem(reaction, opening.sources, button);
  });
  const isAlone = opening.group.length === 1;
  const subject = isAlone ? "this passage" : element("bdi", "subject", text);
  const heading = element(
    "h2",
    "",
    element("strong", "", counted(readers, "reader")),
    " reacted to ",
    subject,
  );
  return element("div", "", heading, element("ul", "", ...items));
}
