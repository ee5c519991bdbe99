/** All that is painted on the article, and the cards and margin marks that belong to it. */
import type { Settings } from "../settings/settings";
import type { Message, SourceCalls } from "../messages/calls";
import type { HighlightNote, PrivateLayer } from "../messages/tab";
import type { Span } from "../wire/page";
import type { Background } from "./background";
import { Card } from "./overlay/card";
import { Discussed } from "./overlay/discussed";
import { type Highlights, offerOnHighlights } from "./overlay/highlight-card";
import { isClickOnText, onTrusted, type Overlay } from "./overlay/overlay";
import { PrivateMarks } from "./overlay/private-marks";
import { elementOf, hasLightText, Layer } from "./paint";
import { Timer } from "./scheduling/timer";
import { dimmedSpans } from "./skim";
import type { Scan } from "./source";
import { watchTheme } from "./theme";

/**
 * How long the current sentence's mark lasts when no summary is painted, and the user has nothing to clear.
 */
const LONE_MARK_MS = 4000;

export type PaintCommand = Message<
  SourceCalls,
  "paint-summary" | "paint-spots" | "paint-private" | "reveal" | "go-to-comment"
>;

export class Marks {
  readonly summary: Layer;
  private readonly discussed: Discussed;
  private readonly dimmed: Layer;
  private readonly private: PrivateMarks;
  readonly card: Card;
  private readonly loneMark: Timer;
  private notes: readonly HighlightNote[] = [];
  /** Absent until something is first painted. */
  private scan: Scan | undefined;
  private hasStyles = false;
  private isSkimming = false;
  private isAllowed = true;
  private areSpotsAsked = false;

  constructor(
    overlay: Overlay,
    private readonly background: Background,
    keep: Highlights["keep"],
    private readonly signal: AbortSignal,
  ) {
    this.summary = new Layer(["summary", "supporting"], signal, (index) =>
      this.notes[index]?.supporting ? "supporting" : "summary",
    );
    this.dimmed = new Layer(["dimmed"], signal);
    this.discussed = new Discussed(overlay, this.summary, signal);
    this.private = new PrivateMarks(overlay, signal);
    this.loneMark = new Timer(() => this.private.clear("current"), signal);
    const highlights: Highlights = {
      noteAt: (x, y) => {
        const found = this.summary.at(x, y);
        const note = found && this.notes[found.index];
        return note && { ...found, note };
      },
      rate: async (pick, rating) => (await background.ask({ type: "rate-highlight", pick, rating })) === true,
      keep,
    };
    this.card = new Card(overlay, signal);
    offerOnHighlights(this.card, highlights, signal);
    // A click on a private mark only tells the background. Even an empty card would reveal the mark to the
    // page.
    const onClick = (event: MouseEvent) => {
      const found = isClickOnText(event) && this.private.at(event.clientX, event.clientY);
      if (found) background.tell({ type: "point", layer: found.layer, start: found.span[0] });
    };
    onTrusted(window, "click", onClick, { signal, capture: true, passive: true });
  }

  /**
   * All painted spans. Paint draws the eye, so attention to them must not count as the user's own interest.
   */
  get spans(): Span[] {
    return [this.summary, this.discussed.tint, this.private].flatMap(({ spans }) => spans);
  }

  /** Whether something that the user asked for is shown, which keeps even a blocked page watched. */
  get isRequested(): boolean {
    const isDrawn = this.private.isOn("kept") || this.private.isOn("answer");
    return this.summary.spans.length > 0 || this.areSpotsAsked || isDrawn;
  }

  clearSpots(): void {
    this.areSpotsAsked = false;
    this.discussed.clear();
    this.private.clear("outside");
  }

  /**
   * Clears the spots if painting is not allowed. The background clears and restores the other layers itself.
   */
  configure({ enabled, panelOnly }: Settings): void {
    this.isAllowed = enabled && !panelOnly;
    if (this.isAllowed) return;
    this.private.clear("current");
    this.clearSpots();
  }

  clearPrivate(layer: PrivateLayer): void {
    this.private.clear(layer);
  }

  obey(command: PaintCommand, scan: Scan): void {
    const { article } = scan;
    const isFirst = !this.scan;
    this.scan = scan;
    if (isFirst)
      watchTheme(
        () => this.isOnDark(),
        () => this.redraw(this.scan ?? scan),
        this.signal,
      );
    switch (command.type) {
      case "paint-summary": {
        this.notes = command.notes ?? [];
        this.isSkimming = command.skim ?? false;
        this.addStylesFor(command.spans);
        this.summary.paintIfChanged(article, command.spans);
        this.dim(scan);
        this.dropStaleCurrent();
        break;
      }
      case "paint-spots": {
        const tinted = command.spots.map(({ start, end }): Span => [start, end]);
        this.areSpotsAsked = command.asked ?? false;
        this.addStylesFor(tinted);
        this.discussed.show(scan, tinted, command.margin);
        break;
      }
      case "paint-private":
        this.private.show(command.layer, article, command.marks ?? []);
        if (command.layer === "picks") this.dropStaleCurrent();
        break;
      case "go-to-comment":
        return this.discussed.goToComment(scan, command.comment, command.from);
      case "reveal":
        article.reveal(command.span);
        if (command.mark && this.isAllowed)
          this.private.show("current", article, [{ span: command.span, look: "current" }]);
        else this.private.clear("current");
        if (this.summary.spans.length === 0) this.loneMark.restart(LONE_MARK_MS);
    }
  }

  private addStylesFor(spans: readonly Span[]): void {
    if (this.hasStyles || spans.length === 0) return;
    this.hasStyles = true;
    this.background.tell({ type: "add-paint-styles" });
  }

  /** Clears the current sentence's mark once that sentence is no longer a pick. */
  private dropStaleCurrent(): void {
    const current = this.private.spansOf("current")[0]?.join();
    const picks = [...this.summary.spans, ...this.private.spansOf("picks")];
    const isCurrent = (span: Span) => span.join() === current;
    const isRemoved = this.private.spansOf("picks", "removed").some(isCurrent);
    if (picks.some(isCurrent) && !isRemoved) this.loneMark.cancel();
    else this.private.clear("current");
  }

  clearSummary(): void {
    this.summary.clear();
    this.dimmed.clear();
    this.private.skim(undefined);
    this.private.clear("picks", "current");
    this.card.close();
  }

  clear(): void {
    this.clearSummary();
    this.clearSpots();
    this.private.clear();
  }

  /** The page has changed, and may have put a dialog over the marks. */
  stirred(): void {
    this.discussed.margin.stirred();
    this.private.stirred();
  }

  private isOnDark(): boolean {
    const { article } = this.scan ?? {};
    const { start = 0 } = article?.blocks[article.blocks.length >> 1] ?? {};
    const [range] = article?.ranges([start, start + 1]) ?? [];
    return range !== undefined && hasLightText(elementOf(range));
  }

  follow(scan: Scan): void {
    this.scan &&= scan;
    this.summary.follow(scan.article);
    this.dim(scan);
    this.discussed.follow(scan);
    this.private.follow(scan.article);
  }

  redraw(scan: Scan): void {
    for (const layer of [this.summary, this.dimmed, this.discussed.tint]) layer.redraw();
    this.dim(scan);
    this.discussed.follow(scan);
    this.private.follow(scan.article);
  }

  private dim({ article }: Scan): void {
    const picks = this.summary.spans;
    const isDimmed = this.isSkimming && picks.length > 0;
    this.dimmed.paintIfChanged(article, isDimmed ? dimmedSpans(article.blocks, picks) : []);
    this.private.skim(isDimmed ? (this.isOnDark() ? "dark" : "light") : undefined);
  }
}
