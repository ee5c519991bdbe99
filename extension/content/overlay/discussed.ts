/** The spots that commenters reacted to, as the page shows them: tint, margin marks, and the card they open. */
import type { Discussion } from "../../messages/tab";
import type { Span } from "../../wire/page";
import type { Reaction } from "../../wire/salience";
import { findQuote, quoteOf } from "../anchor";
import { Layer } from "../paint";
import type { Scan } from "../source";
import { Timer } from "../scheduling/timer";
import { CommentCard, type Opening } from "./comment-card";
import { COMMENT_MARKS, type Marked } from "./comment-marks";
import { CommentVisit } from "./comment-visit";
import { Margin, type Mark, type MarkListener } from "./margin";
import { anchorOf } from "./margin-layout";
import { isClickOnText, onTrusted, type Overlay } from "./overlay";

/** Hover delay before the card opens. It is longer over text, where the pointer often rests by chance. */
const HOVER_MS = { mark: 250, text: 700 };

export class Discussed implements MarkListener<Marked> {
  readonly tint: Layer;
  readonly margin: Margin<Marked>;
  private readonly card: CommentCard;
  private readonly visit: CommentVisit;
  private readonly resting: Timer;
  private pointed: (() => Marked[] | undefined) | undefined;
  private shown: { scan: Scan; discussion: Discussion; marked: Marked[] } | undefined;
  private life: AbortController | undefined;

  /** `summary` is the summary's layer. A click on it opens the highlight's card instead of the comments. */
  constructor(
    private readonly overlay: Overlay,
    private readonly summary: Layer,
    signal: AbortSignal,
  ) {
    this.tint = new Layer(["spots"], signal);
    this.margin = new Margin(overlay, COMMENT_MARKS, this, signal);
    this.card = new CommentCard(overlay, signal);
    this.visit = new CommentVisit(overlay, signal);
    this.resting = new Timer(() => this.rest(), signal);
    signal.addEventListener("abort", () => this.life?.abort());
  }

  show(scan: Scan, tinted: Span[], discussion: Discussion | undefined): void {
    this.tint.paintIfChanged(scan.article, tinted);
    this.life?.abort();
    if (tinted.length > 0) this.watchText((this.life = new AbortController()).signal);
    this.mark(scan, discussion, ({ start, end }) => [start, end]);
  }

  clear(): void {
    this.tint.clear();
    this.life?.abort();
    this.unmark();
  }

  follow(scan: Scan): void {
    this.tint.follow(scan.article);
    if (!this.shown) return;
    const { scan: before, discussion, marked } = this.shown;
    const spans = new Map(marked.map(({ spot, span }) => [spot, span]));
    this.mark(scan, discussion, (spot) => {
      const span = spans.get(spot);
      return findQuote(scan.article.text, span ? quoteOf(before.article.text, span) : spot) ?? [0, 0];
    });
  }

  goToComment(scan: Scan, id: string, from: Span | undefined): void {
    const comment = scan.commentElements.get(id);
    if (!comment?.isConnected) return;
    this.card.close();
    const goBack = (span: Span) => {
      (this.shown?.scan ?? scan).article.reveal(span, "instant");
      const mark = this.margin.markOf(span[0]);
      if (!mark) return;
      this.open(mark.group);
      this.card.pin(true);
    };
    const { revealInFrame } = scan;
    const isInFrame = comment.localName === "iframe" && revealInFrame;
    this.visit.begin(comment, from && (() => goBack(from)), isInFrame ? () => revealInFrame(id) : undefined);
  }

  press({ group }: Mark<Marked>, byKeyboard: boolean): void {
    this.resting.cancel();
    if (this.card.isPinned && this.isOpen(group)) return this.card.close();
    this.open(group);
    this.card.pin(byKeyboard);
  }

  hover(mark?: Mark<Marked>): void {
    if (mark && this.isOpen(mark.group)) this.card.stay();
    else this.card.leave();
    this.pointed = mark && (() => mark.group);
    if (mark) this.resting.restart(HOVER_MS.mark);
  }

  reach({ group }: Mark<Marked>): void {
    this.shown?.scan.article.reveal(group[0].span, "instant");
  }

  private mark(scan: Scan, discussion: Discussion | undefined, locate: (spot: Marked["spot"]) => Span): void {
    if (!discussion) return this.unmark();
    const marked = discussion.spots.flatMap((spot) => {
      const span = locate(spot);
      const anchor = anchorOf(scan.article.ranges(span));
      return anchor ? [{ spot, span, anchor, sources: discussion.sources }] : [];
    });
    this.shown = { scan, discussion, marked };
    this.margin.show(marked);
    const heirs = this.card.group.flatMap((old) => {
      const same = marked.filter((each) => COMMENT_MARKS.isSame(old, each));
      return same.find(({ spot }) => spot.text === old.spot.text) ?? same[0] ?? [];
    });
    const opening = this.openingOf([...new Set(heirs)]);
    if (opening) this.card.update(opening);
    else this.card.close();
  }

  private unmark(): void {
    this.shown = undefined;
    this.card.close();
    this.visit.end();
    this.margin.hide();
  }

  private watchText(signal: AbortSignal): void {
    const listening = { signal, capture: true, passive: true };
    const onMove = (event: PointerEvent) => {
      if (this.overlay.owns(event) || this.card.isPinned) return;
      // Hit-test on each move only while a card is open. Otherwise wait until the pointer rests.
      if (this.card.group.length > 0) {
        if (this.isOpen(this.tintedAt(event) ?? [])) return this.card.stay();
        this.card.leave();
      }
      this.pointed = event.buttons === 0 ? () => this.tintedAt(event) : undefined;
      this.resting.restart(HOVER_MS.text);
    };
    const onClick = (event: MouseEvent) => {
      if (!isClickOnText(event)) return;
      this.resting.cancel();
      const group = this.tintedAt(event);
      if (!group || this.summary.at(event.clientX, event.clientY)) return;
      this.open(group);
      this.card.pin();
    };
    onTrusted(window, "pointermove", onMove, listening);
    onTrusted(window, "click", onClick, listening);
    onTrusted(window, "scroll", () => this.resting.cancel(), listening);
    onTrusted(document.documentElement, "pointerleave", () => this.hover(), { signal });
  }

  private tintedAt({ clientX, clientY }: MouseEvent): Marked[] | undefined {
    const start = this.tint.at(clientX, clientY)?.span[0];
    const found = this.shown?.marked.find(({ span }) => span[0] === start);
    return found && [found];
  }

  private rest(): void {
    const group = this.card.isPinned ? undefined : this.pointed?.();
    if (group && !this.isOpen(group)) this.open(group);
  }

  private isOpen(group: readonly Marked[]): boolean {
    const names = (list: readonly Marked[]) => list.map(({ span }) => span).join();
    return names(group) === names(this.card.group);
  }

  private open(group: Marked[]): void {
    const opening = this.openingOf(group);
    if (opening) this.card.open(opening);
  }

  private openingOf(group: Marked[]): Opening | undefined {
    const [first] = group;
    if (!this.shown || !first) return undefined;
    const { scan, discussion } = this.shown;
    const { sources } = discussion;
    const wayTo = ({ source, comment }: Reaction, { span }: Marked) =>
      sources[source]?.kind === "page" && scan.commentElements.has(comment)
        ? () => this.goToComment(this.shown?.scan ?? scan, comment, span)
        : undefined;
    return { group, sources, wayTo, button: this.margin.markOf(first.span[0])?.button };
  }
}
