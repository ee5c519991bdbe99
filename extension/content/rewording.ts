/** Tells a change that may alter what a sentence is about from one that only touches up its wording. */
import search from "approx-string-match";

/** Matches one word. In scripts without spaces, each character counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{N}+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+/gu;
/** Letters that a word needs for a one-letter change to count as a respelling. Compare Iran and Iraq. */
const SHORTEST_RESPELT = 5;
/** In characters: how far back a heading is looked for, and how long it may be. */
const [SECTION, LONGEST_HEADING] = [2000, 80];

const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
const isNumber = (word: string) => /\p{N}/u.test(word);

/** The words of `ours` that `theirs` has fewer of. */
function surplus(ours: string[], theirs: string[]): string[] {
  const counts = new Map<string, number>();
  for (const word of theirs) counts.set(word, (counts.get(word) ?? 0) + 1);
  return ours.filter((word) => {
    const left = counts.get(word) ?? 0;
    counts.set(word, left - 1);
    return left <= 0;
  });
}

function isRespelt(one: string, other: string): boolean {
  if (isNumber(one) || Math.min(one.length, other.length) < SHORTEST_RESPELT) return false;
  return (
    Math.abs(one.length - other.length) <= 1 &&
    search(one, other, 1).length > 0 &&
    search(other, one, 1).length > 0
  );
}

/** The new words, if a number changed or one word took another's place. Null if words were only respelt, added or dropped. */
export function swappedWords(old: string, now: string): string[] | null {
  const [oldWords, newWords] = [wordsOf(old), wordsOf(now)];
  const [lost, gained] = [surplus(oldWords, newWords), surplus(newWords, oldWords)];
  const unlike = (ours: string[], theirs: string[]) =>
    ours.filter((word) => !theirs.some((other) => isRespelt(word, other)));
  const swapped = unlike(gained, lost);
  const isSwap = swapped.length > 0 && unlike(lost, gained).length > 0;
  return isSwap || [...lost, ...gained].some(isNumber) ? swapped : null;
}

/** Whether the nearest heading above `place` contains one of the words. */
export function headingNames(text: string, place: number, words: string[]): boolean {
  const lines = text
    .slice(Math.max(0, place - SECTION), place)
    .split("\n")
    .slice(0, -1);
  const heading = lines.findLast((line) => line.length <= LONGEST_HEADING && /[\p{L}\p{N}]$/u.test(line));
  const named = wordsOf(heading ?? "");
  // Ignore short words such as "the" and "of", which any heading may have.
  return words.some((word) => !/^[a-z]{2,3}$|^a$/.test(word) && named.includes(word));
}
