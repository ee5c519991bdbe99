/** Finds a passage again in a text that may have changed, by its words and their neighbours. */
import search from "approx-string-match";

import type { Quote, WholeQuote } from "../messages/tab";
import type { Span } from "../wire/page";
import { headingNames, swappedWords } from "./rewording";

/** Characters kept from either side of a passage. */
const CONTEXT = 32;
/** The share of a passage's characters that an edit may have changed. */
const MOST_EDITED = 0.2;
/** Characters that must match, context included, before a match is trusted. Shorter text recurs by chance. */
const LEAST_EVIDENCE = 40;
/** Characters of context that must match on one side for that side to count as unchanged. */
const LEAST_NEIGHBOUR = 16;

export function quoteOf(text: string, [start, end]: Readonly<Span>): WholeQuote {
  const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)];
  return { text: text.slice(start, end), start, before, after };
}

/** Finds the quote's exact words. Among several matches the best-matching context wins, then the nearest. */
export function findQuote(text: string, quote: Quote): Span | null {
  const { text: words, start, before = "", after = "" } = quote;
  if (!words) return null;
  const isUnmoved = start >= before.length && text.startsWith(before + words + after, start - before.length);
  if (isUnmoved) return [start, start + words.length];
  const places: Span[] = [];
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
    places.push([at, at + words.length]);
  }
  return bestOf(places, text, quote);
}

/** Maps spans of the text `before` to the text `after`. Null for a span whose words are gone. */
export function followSpans(before: string, after: string, spans: readonly Span[]): (Span | null)[] {
  if (before === after) return [...spans];
  // Most spans shift by as much as the previous one, so trying that offset first avoids a search.
  let shift = 0;
  return spans.map((span) => {
    const found = findQuote(after, { ...quoteOf(before, span), start: Math.max(0, span[0] + shift) });
    if (found) shift = found[0] - span[0];
    return found;
  });
}

/** A passage to store: without white space at its ends, and with no character cut in half. */
export function wholeQuoteOf(text: string, [start, end]: Readonly<Span>): WholeQuote | null {
  const passage = text.slice(start, end);
  const first = end - passage.trimStart().length;
  const quote = quoteOf(text, [first, first + passage.trim().length]);
  if (!quote.text) return null;
  const whole = (part: string) => part.replace(/^\p{Cs}|\p{Cs}$/gu, "").toWellFormed();
  return {
    text: quote.text.toWellFormed(),
    start: first,
    before: whole(quote.before),
    after: whole(quote.after),
  };
}

/** Finds a stored passage that may have been edited since, by approximate matching. Null when in doubt. */
export function findEdited(text: string, quote: Quote): Span | null {
  const { length } = quote.text;
  const same = findQuote(text, quote);
  if (same && isSure(text, quote, same, 0)) return same;
  const retyped = findRetyped(text, quote);
  if (retyped || same) return retyped;
  const { before = "", after = "" } = quote;
  const mostErrors = Math.floor(length * MOST_EDITED);
  const findWithin = (from: number, to: number) => {
    const matches = length > 0 ? search(text.slice(from, to), quote.text, mostErrors) : [];
    const places = matches.map(({ start, end }): Span => [from + start, from + end]);
    const best = bestOf(places, text, quote);
    if (!best) return undefined;
    const span = fitted(text, quote, best);
    return isSure(text, quote, span, matches[0]?.errors ?? 0) && isSameStatement(text, quote, span)
      ? span
      : null;
  };
  const closest = findWithin(0, text.length);
  if (closest !== null) return closest ?? null;
  // The closest match may be a similar sentence elsewhere, so search again with the context included.
  const [framed] = search(text, before + quote.text + after, mostErrors);
  return (framed && findWithin(framed.start, framed.end)) ?? null;
}

function isSure(text: string, quote: Quote, span: Span, errors: number): boolean {
  const { length } = quote.text;
  const wanted = Math.min(LEAST_EVIDENCE, length + (quote.before ?? "").length + (quote.after ?? "").length);
  return length - errors + matchingContext(text, quote, span) >= wanted;
}

/**
 * Aligns an approximate match's ends with the quote's context: an edited first or last word leaves them
 * vague.
 */
function fitted(text: string, { before = "", after = "" }: Quote, [start, end]: Span): Span {
  const slack = Math.min(LEAST_NEIGHBOUR, Math.floor((end - start) * MOST_EDITED));
  const shifts = Array.from({ length: slack + 1 }, (_, shift) => [shift, -shift]).flat();
  const [left, right] = [before.slice(-LEAST_NEIGHBOUR), after.slice(0, LEAST_NEIGHBOUR)];
  return [
    start + (shifts.find((shift) => text.endsWith(left, start + shift)) ?? 0),
    end + (shifts.find((shift) => text.startsWith(right, end + shift)) ?? 0),
  ];
}

/** Whether the span is the passage after an edit, and not another sentence made from the same pattern. */
function isSameStatement(text: string, quote: Quote, span: Span): boolean {
  const [[start, end], [left, right]] = [span, matchingSides(text, quote, span)];
  const { before = "", after = "" } = quote;
  // Such sentences often have similar context too, so context is evidence only if it is unique in the text.
  const isOnlyHere = (side: string) => side !== "" && text.indexOf(side) === text.lastIndexOf(side);
  const [leftHolds, rightHolds] = [
    before ? left >= Math.min(LEAST_NEIGHBOUR, before.length) : start === 0,
    after ? right >= Math.min(LEAST_NEIGHBOUR, after.length) : end === text.length,
  ];
  const [leftVouches, rightVouches] = [
    leftHolds && isOnlyHere(text.slice(start - left, start)),
    rightHolds && isOnlyHere(text.slice(end, end + right)),
  ];
  if (!leftVouches && !rightVouches) return false;
  const swapped = swappedWords(quote.text, text.slice(start, end));
  if (!swapped) return true;
  const isPlaceSure = start === quote.start || ((leftVouches || !before) && (rightVouches || !after));
  return leftHolds && rightHolds && isPlaceSure && !headingNames(text, start, swapped);
}

const bare = (text = "") => text.replace(/\s+/g, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/**
 * Finds the quote ignoring white space and the style of quotation marks, which other programs store
 * differently.
 */
function findRetyped(text: string, { text: words, start, before, after }: Quote): Span | null {
  const [bareText, quote] = [
    bare(text),
    { text: bare(words), start, before: bare(before), after: bare(after) },
  ];
  const found = findQuote(bareText, quote);
  if (!found || !isSure(bareText, quote, found, 0)) return null;
  let [first, end] = found;
  for (const { index, 0: gap } of text.matchAll(/\s+/g)) {
    if (index >= end) break;
    if (index <= first) first += gap.length;
    end += gap.length;
  }
  return [first, end];
}

function bestOf(places: Span[], text: string, quote: Quote): Span | null {
  let [best, bestScore]: [Span | null, number] = [null, -Infinity];
  for (const span of places) {
    // The distance only breaks ties: it weighs less than one matching character.
    const score =
      matchingContext(text, quote, span) - Math.abs(span[0] - quote.start) / (text.length + quote.start + 1);
    if (score > bestScore) [best, bestScore] = [span, score];
  }
  return best;
}

/** How many characters next to the span, on both sides together, are as they were. */
function matchingContext(text: string, quote: Quote, span: Span): number {
  const [left, right] = matchingSides(text, quote, span);
  return left + right;
}

function matchingSides(
  text: string,
  { before = "", after = "" }: Quote,
  [start, end]: Span,
): [number, number] {
  let [left, right] = [0, 0];
  while (left < before.length && before[before.length - 1 - left] === text[start - 1 - left]) left++;
  while (right < after.length && after[right] === text[end + right]) right++;
  return [left, right];
}
