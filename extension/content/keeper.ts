/** Keeping a passage from the page: the button under a selection, and the card with the outcome. */
import type { KeepOutcome, Quote } from "../messages/tab";
import { element } from "../ui/dom";
import { MAX_KEPT_CHARS } from "../wire/limits";
import type { Span } from "../wire/page";
import { quoteOf } from "./anchor";
import type { Background } from "./background";
import type { Marks } from "./marks";
import { currentSelection, rectsOf } from "./model/frame";
import { cardButton } from "./overlay/card";
import { isOverlay, onTrusted } from "./overlay/overlay";
import { selectedRange } from "./reading/selections";
import type { Scan } from "./source";

/** A word or two is selected to be looked up or copied, and a button would be in the way. */
const FEWEST_OFFERED_CHARS = 20;

export interface KeeperOwner {
  /** The scan, if a selection in it should get the button. */
  offeredScan(): Scan | undefined;
  freshScan(): Promise<Scan | undefined>;
}

export class Keeper {
  constructor(
    private readonly marks: Marks,
    private readonly background: Background,
    private readonly owner: KeeperOwner,
    signal: AbortSignal,
  ) {
    const onRelease = ({ button, target }: MouseEvent) => {
      // The selection settles after the event.
      if (button === 0 && !isOverlay(target as Node)) setTimeout(() => this.offer());
    };
    onTrusted(window, "mouseup", onRelease, { signal, capture: true, passive: true });
  }

  async keepSelection(): Promise<void> {
    const range = selectedRange()?.cloneRange();
    const scan = await this.owner.freshScan();
    await this.keepAndSay(scan && range ? selectedQuote(scan, range) : null, endOf(range));
  }

  keepSpan(scan: Scan | undefined, span: Span, anchor: DOMRect): Promise<void> {
    return this.keepAndSay(scan ? quoteOf(scan.article.text, span) : null, anchor);
  }

  private async keepAndSay(quote: Quote | null, anchor: DOMRect): Promise<void> {
    const { card } = this.marks;
    const open = card.open(anchor, "below");
    card.fill(["Keeping…"]);
    const outcome: KeepOutcome = quote
      ? await this.keep(quote)
      : { refusal: "Select some of the page's own text to keep." };
    // Show a refusal even if the card was closed meanwhile. Success shows as a mark in the page.
    if ("refusal" in outcome) {
      card.open(anchor, "below");
      return card.fill([unsearchable(outcome.refusal)]);
    }
    if (open.aborted) return;
    currentSelection()?.removeAllRanges();
    this.offerChanges(outcome.uuid, open);
  }

  /** Fills the open card, whose signal is `open`. */
  private offerChanges(uuid: string, open: AbortSignal): void {
    const { card } = this.marks;
    const ask = async (change: "remove" | "restore" | "note", after: () => void) => {
      const wasDone = await this.background.ask({ type: "change-kept", uuid, change });
      if (open.aborted) return;
      if (wasDone) after();
      else card.fill(["That could not be done. Try it in the side panel."]);
    };
    const note = cardButton("Add a note", () => {
      const sink = keyboardSink();
      card.fill(["Write it in the window that opens."], sink);
      sink.focus({ preventScroll: true });
      return ask("note", () => card.close());
    });
    const undo = cardButton("Undo", () => ask("restore", () => this.offerChanges(uuid, open)));
    const remove = cardButton("Remove", () => ask("remove", () => card.fill(["Removed."], undo)));
    card.fill(["Kept: it is stored in your library."], note, remove);
  }

  private offer(): void {
    const [scan, range] = [this.owner.offeredScan(), selectedRange()];
    const quote = scan && range && selectedQuote(scan, range);
    if (!quote || quote.text.length < FEWEST_OFFERED_CHARS || quote.text.length > MAX_KEPT_CHARS) return;
    const [{ card }, anchor] = [this.marks, endOf(range)];
    const signal = card.open(anchor, "below");
    range.startContainer.ownerDocument?.addEventListener(
      "selectionchange",
      () => selectedRange() ?? card.close(),
      { signal },
    );
    const keep = cardButton("Keep", () => this.keepAndSay(quote, anchor));
    card.fill([], keep);
  }

  private async keep(quote: Quote): Promise<KeepOutcome> {
    const outcome = await this.background.ask({ type: "keep", quote });
    return outcome ?? { refusal: "That could not be kept. Try again." };
  }
}

/** The selection as a quote of the article, or of the whole page if it includes text outside the article. */
function selectedQuote({ article, surroundings }: Scan, range: Range): Quote | null {
  const span = article.spanOf(range);
  const own = span && quoteOf(article.text, span);
  // Most selections lie wholly in the article, which saves joining the rest of the page's text.
  if (own && lettersOf(own.text) === lettersOf(range.toString())) return own;
  const whole = surroundings?.quoteOf(range);
  // A Markdown file's syntax is not part of its article, so the extra characters do not count.
  const isPlainFile = own && range.startContainer.ownerDocument?.contentType.match(/plain|markdown/);
  return whole && !isPlainFile && lettersOf(whole.text) !== lettersOf(own?.text ?? "") ? whole : own;
}

const lettersOf = (text: string) => text.replace(/[\s|]+/g, "");

/**
 * An empty sandboxed frame that swallows keystrokes while it has the focus, so that the page cannot hear
 * them.
 */
function keyboardSink(): HTMLElement {
  const sink = element("iframe", "keyboard-sink");
  sink.setAttribute("sandbox", "");
  sink.title = "Write the note in the window that opens";
  return sink;
}

/**
 * Renders text as CSS generated content, which `window.find` cannot match although it searches our shadow
 * root. A fault's message may name the user's files.
 */
function unsearchable(words: string): HTMLElement {
  const drawn = element("span", "");
  drawn.dataset.text = words.replaceAll("`", "");
  return drawn;
}

/** A card's anchor at the end of the selection's last line, clamped to the window. */
function endOf(range: Range | undefined): DOMRect {
  const last = (range ? rectsOf(range) : []).findLast(({ width }) => width > 1);
  const { right = innerWidth / 2, top = 0, bottom = 0 } = last ?? {};
  const height = Math.min(bottom - top, innerHeight / 10);
  return new DOMRect(right, Math.max(0, Math.min(bottom, innerHeight) - height), 0, height);
}
