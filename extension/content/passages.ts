/** Kept passages in a text: what is stored of one, and where a stored one stands now. */
import { FORMULA, type Quote, type WholeQuote } from "../messages/tab";
import type { Span } from "../wire/page";
import { findEdited, findQuote, wholeQuoteOf } from "./anchor";

/**
 * What passages kept by an earlier release or another program may lack: the signs of ^(…) and _(…), and
 * emoji.
 */
const ADDED =
  /[\^_]\(|(?<=[\^_]\(\S{1,24})\)|[\^_]|[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{RI}]|\u200d|\ufe0f/gu;
const SCRIPT_FORMS = /[²³¹⁰-ₙ]/g;

export interface Wording {
  text: string;
  /** The TeX of the formulas that have some, by their offsets in the text. */
  formulas?(): ReadonlyMap<number, string>;
}

/** The passage to store, with TeX for its formulas. Its place and neighbours are those in the text. */
export function passageAt(wording: Wording, quote: Quote): WholeQuote | null {
  const { text } = wording;
  const [first, last] = [findQuote(text, quote), findQuote(text, quote.through ?? quote)];
  const whole = first && last && first[0] <= last[0] ? wholeQuoteOf(text, [first[0], last[1]]) : null;
  if (!whole?.text.includes(FORMULA)) return whole && withIndentation(whole);
  const formulas = wording.formulas?.();
  const spelled = whole.text.replaceAll(
    FORMULA,
    (sign, at: number) => formulas?.get(whole.start + at) ?? sign,
  );
  return { ...whole, text: spelled.toWellFormed() };
}

/** Extends a quote of several lines over its first line's indentation, so that code stays aligned. */
function withIndentation(quote: WholeQuote): WholeQuote {
  const { text, start, before } = quote;
  const indent = text.includes("\n") ? /\n([\t ]+)$/.exec(before)?.[1] : undefined;
  if (!indent) return quote;
  return {
    ...quote,
    text: indent + text,
    start: start - indent.length,
    before: before.slice(0, -indent.length),
  };
}

/** Finds stored passages in one text. Reuse it for many passages, since it caches the normalised text. */
export class PassageFinder {
  private plain: Plain | undefined;
  private sources: string[] | undefined;

  constructor(private readonly wording: Wording) {}

  find(stored: Quote): Span | null {
    const { text } = this.wording;
    const quote = { ...stored, text: this.withoutTex(stored.text) };
    if (text.includes(quote.text)) return findEdited(text, quote);
    const { text: plainText, offsets } = (this.plain ??= plainOf(text));
    const plain = (words = "") => plainOf(words).text;
    const [words, before, after] = [plain(quote.text), plain(quote.before), plain(quote.after)];
    const found = findEdited(plainText, { text: words, start: quote.start, before, after });
    return found && [offsets[found[0]] ?? 0, (offsets[found[1] - 1] ?? 0) + 1];
  }

  /** Whether the text contains the passage's exact words. */
  holds({ text }: Quote): boolean {
    return this.wording.text.includes(this.withoutTex(text));
  }

  private withoutTex(text: string): string {
    if (!text.includes("$")) return text;
    // The longest first, since $x$ is a part of $$x$$.
    this.sources ??= [...new Set(this.wording.formulas?.().values())].sort((a, b) => b.length - a.length);
    return this.sources.reduce((rest, tex) => rest.replaceAll(tex, FORMULA), text);
  }
}

interface Plain {
  text: string;
  /** Each character's offset in the original text. */
  offsets: Uint32Array;
}

/** Flattens superscripts and subscripts and drops emoji, so that 10⁶ is found by "106". */
function plainOf(text: string): Plain {
  const offsets = new Uint32Array(text.length);
  let [read, length] = [0, 0];
  const copyTo = (end: number) => {
    while (read < end) offsets[length++] = read++;
  };
  const rest = text.replace(ADDED, (added, at: number) => {
    copyTo(at);
    read += added.length;
    return "";
  });
  copyTo(text.length);
  return {
    text: rest.replace(SCRIPT_FORMS, (form) => form.normalize("NFKC")).replace(/[−–]/g, "-"),
    offsets,
  };
}
