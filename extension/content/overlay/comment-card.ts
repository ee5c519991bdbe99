/** The card that lists a spot's comments. It opens and closes on hover, until a click or a key pins it. */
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
  /** Returns a function that goes to this comment, or undefined if the comment is not in the page. */
  wayTo(reaction: Reaction, from: Marked): (() => void) | undefined;
}

export class CommentCard {
  private readonly card = element("div", "card comments");
  private readonly spotlight: Spotlight;
  private readonly leaving: Timer;
  private shown: (Opening & { isPinned: boolean; life: AbortController }) | undefined;
  /** Render cache: the card's contents as one string, and each comment's element keyed by what it shows. */
  private filled: { contents: string; items: Map<string, HTMLElement> } | undefined;

  constructor(
    private readonly overlay: Overlay,
    signal: AbortSignal,
  ) {
    Object.assign(this.card, {
      role: "dialog",
      ariaLabel: "Comments on this text",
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
    this.update(opening);
    const listening = { signal: life.signal, capture: true, passive: true };
    onTrusted(window, "pointerdown", (press) => this.overlay.owns(press) || this.close(), listening);
    onTrusted(window, "focusin", (move) => this.overlay.owns(move) || this.close(), listening);
    onTrusted(window, "keydown", ({ key }) => key === "Escape" && this.close(), listening);
    for (const type of ["scroll", "resize"] as const) onTrusted(window, type, () => this.follow(), listening);
  }

  /** Refreshes an open card with the current spots. */
  update(opening: Opening): void {
    if (!this.shown) return;
    if (this.shown.button) this.shown.button.ariaExpanded = "false";
    Object.assign(this.shown, opening);
    if (opening.button) opening.button.ariaExpanded = "true";
    this.card.style.colorScheme = opening.group[0]?.anchor.isOnDark ? "dark" : "light";
    this.fill(opening);
    this.place();
  }

  pin(takeFocus = false): void {
    this.stay();
    if (this.shown) this.shown.isPinned = true;
    if (takeFocus) this.card.focus({ preventScroll: true });
  }

  stay(): void {
    this.leaving.cancel();
  }

  /** Closes an unpinned card after a short delay, for when the pointer has left. */
  leave(): void {
    if (this.shown && !this.shown.isPinned) this.leaving.ensure(LINGER_MS);
  }

  close(): void {
    const { shown } = this;
    if (!shown) return;
    this.shown = this.filled = undefined;
    shown.life.abort();
    this.stay();
    if (shown.button) shown.button.ariaExpanded = "false";
    if (this.card.matches(":focus-within")) shown.button?.focus({ preventScroll: true });
    this.overlay.hide(this.card);
    this.spotlight.hide();
  }

  /** Renders the comments. An unchanged one keeps its element, so it stays unfolded and keeps the focus. */
  private fill(opening: Opening): void {
    const { group, sources } = opening;
    const items = new Map<string, HTMLElement>();
    const lists = group.map((marked) =>
      marked.spot.reactions.map((reaction) => {
        const go = opening.wayTo(reaction, marked);
        const key = JSON.stringify([marked.span, reaction, go !== undefined]);
        const shown = this.filled?.items.get(key) ?? item(reaction, sources, go);
        items.set(key, shown);
        return shown;
      }),
    );
    const contents = JSON.stringify([group.map(({ spot }) => spot.readers), ...items.keys()]);
    if (contents === this.filled?.contents) return;
    this.filled = { contents, items };
    const { scrollTop } = this.card;
    const focused = this.card.querySelector<HTMLElement>(":focus");
    this.card.replaceChildren(
      ...group.map((marked, at) => section(marked, group.length === 1, lists[at] ?? [])),
    );
    this.card.scrollTop = scrollTop;
    if (focused) (focused.isConnected ? focused : this.card).focus({ preventScroll: true });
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

function section(marked: Marked, isAlone: boolean, items: HTMLElement[]): HTMLElement {
  const { readers, text } = marked.spot;
  const subject = isAlone ? "this text" : element("bdi", "subject", text);
  const heading = element(
    "h2",
    "",
    element("strong", "", counted(readers, "commenter")),
    " reacted to ",
    subject,
  );
  return element("div", "", heading, element("ul", "", ...items));
}

function item(reaction: Reaction, sources: readonly Source[], go: (() => void) | undefined): HTMLElement {
  if (!go) return reactionItem(reaction, sources);
  const button = goToButton(reaction);
  onTrusted(button, "click", go);
  return reactionItem(reaction, sources, button);
}
