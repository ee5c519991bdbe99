/** All the text that a page shows, for passages that are kept outside its article. Nothing typed is in it. */
import type { Quote, WholeQuote } from "../../../messages/tab";
import type { Span } from "../../../wire/page";
import { quoteOf } from "../../anchor";
import type { Piece } from "../../model/outline";
import { joinPieces, type MappedText } from "../../model/text";
import { passageAt, PassageFinder } from "../../passages";
import { runWhole } from "../../scheduling/slices";
import { OUTSIDE, type Surroundings } from "../../source";

export class WholePage implements Surroundings {
  private pieces: readonly (readonly Piece[])[] = [];
  private joined: { mapped: MappedText; finder: PassageFinder } | undefined;
  /**
   * The passages found, by their number. Text around the article changes with no new revision, so a span that
   * is handed out names its passage by that number, and not by an offset.
   */
  private readonly found: Quote[] = [];
  private readonly numbers = new Map<string, number>();

  /** Takes the latest pieces of the page and of its article's frame. They are joined lazily. */
  follow(...pieces: (readonly Piece[])[]): void {
    this.pieces = pieces;
    this.joined = undefined;
  }

  quoteOf(range: Range): WholeQuote | null {
    const { mapped } = this.join();
    const span = mapped.spanOf(range);
    return span && { ...quoteOf(mapped.text, span), start: OUTSIDE + span[0] };
  }

  passageAt(quote: Quote): WholeQuote | null {
    const passage = passageAt(this.join().mapped, inText(quote));
    return passage && { ...passage, start: OUTSIDE + passage.start };
  }

  find(quote: Quote): Span | null {
    const { finder } = this.join();
    // A passage that was kept inside the article must match exactly out here, or it is only a look-alike.
    if (quote.start < OUTSIDE && !finder.holds(quote)) return null;
    if (!finder.find(inText(quote))) return null;
    const key = JSON.stringify(quote);
    const number = this.numbers.get(key) ?? this.found.push(inText(quote)) - 1;
    this.numbers.set(key, number);
    return [OUTSIDE + number, OUTSIDE + number + 1];
  }

  /** The DOM ranges of a span that `find` returned. */
  ranges([start]: Readonly<Span>): Range[] {
    const [{ mapped, finder }, quote] = [this.join(), this.found[start - OUTSIDE]];
    const span = quote && finder.find(quote);
    return span ? mapped.ranges(span) : [];
  }

  private join() {
    if (this.joined) return this.joined;
    const mapped = runWhole(joinPieces(this.pieces.flat()));
    return (this.joined = { mapped, finder: new PassageFinder(mapped) });
  }
}

const inText = (quote: Quote): Quote => ({ ...quote, start: quote.start % OUTSIDE });
