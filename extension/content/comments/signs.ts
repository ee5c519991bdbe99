/** Classifies each piece of text on the page as prose, a name, a date or a button. */
import type { Box, Outline, Piece } from "../model/outline";
import type { Work } from "../scheduling/slices";
import { memoize } from "./memoize";
import type { Extent } from "./post";
import * as words from "./words";

/** Lengths in characters. */
const LONGEST_BUTTON = 20;
const LONGEST_NAME = 60;
const LONGEST_LABEL = 120;
const LONGEST_TRIMMING = 200;
const LONGEST_SIGNATURE = 1500;
/** A short line that occurs this often is a label from the site's template. */
const TEMPLATE_REPEATS = 3;
/** A repeated line of this many characters may instead be a quotation that several commenters chose. */
const SHORTEST_QUOTATION = 20;
/** The same limit, in letters, for a line in quotation marks or a block quote. Low, to allow for Chinese. */
const SHORTEST_SET_QUOTATION = 6;
/** Such as "Quote:". */
const BEFORE_QUOTATION = /^[^:：]{1,20}[:：]/;
/** Cap on searches for a repeated line in the page's paragraphs, since each scans the whole page. */
const MOST_LOOKUPS = 100;
const STRONG_TAGS = new Set(["b", "strong", "h2", "h3", "h4", "h5", "h6"]);
const TRIMMING_TAGS = new Set(["header", "footer", "time", "label"]);
const WHOLE_POST_NAME =
  /(?:^|\s)(?:comment|post|(?!\S*(?:author|date|user))\S*(?:body|content|text|message))(?:$|\s)/i;
const SENTENCE_END = /(?<![ap]\.m|\.\.|\d)[.!?。！？]["”)]?$/;

/** What a box's tag and classes suggest that it holds. A box inherits the hints of its ancestors. */
interface Hints {
  author: boolean;
  profile: boolean;
  date: boolean;
  strong: boolean;
  trimming: boolean;
}

export interface Sign {
  /** Its markup puts it outside the post's text: in a byline, a button or a signature. */
  isTrimming: boolean;
  /** Its line looks like a label. A very short comment can be mistaken for one. */
  isLabel: boolean;
  isDate: boolean;
  isReply: boolean;
  isProfile: boolean;
  name: string;
  /** Confidence that `name` is a person's: 0 for none, above `SURE_NAME` if a class or a profile link says so. */
  nameScore: number;
}
export const SURE_NAME = 4;

export interface Signs {
  pieces: readonly Piece[];
  each: Sign[];
  /** Characters of running text. */
  prose: Tally;
  dates: Tally;
  names: Tally;
  replies: Tally;
  wordsOf: (box: Box) => string;
}
/** A count over a range of pieces, answered from prefix sums. */
export type Tally = (extent: Extent) => number;

export function* readSigns({ boxes, pieces }: Outline): Work<Signs> {
  const spell = memoize(words.wordsOf);
  const wordsOf = ({ name }: Box) => spell(name);
  const meaningOf = memoize(readName);
  const hints = new Map<Box | null, Hints>();
  for (const box of boxes) {
    hints.set(box, readHints(box, meaningOf(box.name), hints.get(box.parent)));
    if (hints.size % 256 === 0) yield;
  }
  const lines = splitLines(pieces);
  const texts = lines.map(labelText);
  const repeats = Map.groupBy(texts, withoutNumbers);
  const isQuotation = quotationTest(lines, (number) => {
    const text = texts[number] ?? "";
    return text === "" || (SENTENCE_END.test(text) && repeats.get(text)?.length === 1);
  });
  const each: Sign[] = [];
  for (const [number, line] of lines.entries()) {
    const text = texts[number] ?? "";
    const isShort = text !== "" && !SENTENCE_END.test(text);
    const signs = line.map((piece) => readSign(piece, hints.get(piece.box), isShort));
    const isLabel =
      (isShort && line.every(({ box }) => box.inLink)) ||
      (isShort &&
        signs.some(({ isDate, isReply, nameScore }) => isDate || isReply || nameScore >= SURE_NAME)) ||
      (text !== "" &&
        (repeats.get(withoutNumbers(text))?.length ?? 0) >= TEMPLATE_REPEATS &&
        !isQuotation(line, text));
    for (const sign of signs) each.push(Object.assign(sign, { isLabel }));
    if (number % 128 === 0) yield;
  }
  const tally = (count: (sign: Sign, piece: Piece | undefined) => number | boolean): Tally => {
    const sums = new Uint32Array(each.length + 1);
    each.forEach(
      (sign, index) => (sums[index + 1] = (sums[index] ?? 0) + Number(count(sign, pieces[index]))),
    );
    return ({ first, end }) => (sums[end] ?? 0) - (sums[first] ?? 0);
  };
  return {
    pieces,
    each,
    wordsOf,
    prose: tally(
      ({ isTrimming, isLabel }, piece) =>
        !isTrimming && !isLabel && piece?.block.kind !== "heading" && (piece?.chars ?? 0),
    ),
    dates: tally(({ isDate }) => isDate),
    names: tally(({ nameScore }) => nameScore >= SURE_NAME),
    replies: tally(({ isReply }) => isReply),
  };
}

/** Returns a test for whether a short line is a quotation: marked as one, or copied from a paragraph of the page. */
function quotationTest(lines: readonly Piece[][], isParagraph: (line: number) => boolean) {
  let paragraphs: string | undefined;
  let lookups = 0;
  // Compare letters and digits only: people add quotation marks, dots and capitals when they quote.
  const squeezed = (text: string) => text.replace(/[^\p{L}\p{N}]+/gu, "").toLowerCase();
  const isInParagraph = memoize((letters: string) => {
    if (++lookups > MOST_LOOKUPS) return false;
    paragraphs ??= squeezed(
      lines.flatMap((line, at) => (isParagraph(at) ? line.map((piece) => piece.text) : [])).join(""),
    );
    return paragraphs.includes(letters);
  });
  return ([piece]: readonly Piece[], text: string): boolean => {
    if (piece?.box.inLink !== false) return false;
    const isBlock = piece.block.kind === "quote";
    if (text.length >= SHORTEST_QUOTATION && (text.startsWith(">") || (isBlock && SENTENCE_END.test(text))))
      return true;
    const quoted = text.replace(BEFORE_QUOTATION, "").trim() || text;
    const letters = squeezed(quoted);
    const isSet = isBlock || /^[>"„「『\p{Pi}\p{Pf}]/u.test(quoted);
    const isLong = letters.length >= SHORTEST_SET_QUOTATION && (isSet || quoted.length >= SHORTEST_QUOTATION);
    return isLong && isInParagraph(letters);
  };
}

function readName(name: string) {
  const spelled = words.wordsOf(name);
  return {
    author: words.AUTHOR_NAME.test(spelled),
    bold: spelled.includes("bold "),
    reply: spelled.includes(" reply "),
    trimming: words.TRIMMING_NAME.test(spelled),
    appendage: words.SIGNATURE_NAME.test(spelled) || words.FORM_NAME.test(name),
    post: WHOLE_POST_NAME.test(name) && !/ (?:meta|header|footer|muted) /.test(spelled),
  };
}

function readHints(box: Box, named: ReturnType<typeof readName>, outer: Hints | undefined): Hints {
  const { element, chars } = box;
  const tag = element.localName;
  // A whole post may have a class such as "comment-author-ann". Do not take a short one for a byline.
  const isPost =
    box.isBlock &&
    (tag === "article" || named.post || (named.reply && chars - box.linkChars > LONGEST_BUTTON));
  const isSmall = chars <= LONGEST_TRIMMING && box.kind !== "code" && !isPost;
  const address = tag === "a" && chars <= LONGEST_NAME ? element.getAttribute("href") : null;
  return {
    author: !!outer?.author || (isSmall && (tag === "cite" || named.author)),
    profile: !!outer?.profile || (address !== null && words.PROFILE_ADDRESS.test(address)),
    date: !!outer?.date || tag.endsWith("time"),
    strong: !!outer?.strong || (chars <= LONGEST_LABEL && (named.bold || STRONG_TAGS.has(tag))),
    trimming:
      !!outer?.trimming ||
      (chars <= LONGEST_SIGNATURE && named.appendage) ||
      (isSmall && (named.trimming || TRIMMING_TAGS.has(tag))),
  };
}

function readSign({ text, chars, box }: Piece, hints: Hints | undefined, inShortLine: boolean): Sign {
  const isMarked = hints?.author === true || hints?.profile === true;
  const isApart = inShortLine || hints?.trimming === true;
  const label =
    chars <= LONGEST_LABEL && box.kind !== "code" && (isApart || isMarked || hints?.date)
      ? text.trim().replace(/\s+/g, " ")
      : "";
  const isDate =
    label !== "" && ((hints?.date === true && /\d/.test(label)) || (isApart && words.DATE_TEXT.test(label)));
  const isReply = words.REPLY_TEXT.test(label);
  const name = isApart || isMarked ? label.replace(words.BEFORE_NAME, "").replace(words.AFTER_NAME, "") : "";
  const isName =
    name !== "" &&
    name.length <= LONGEST_NAME &&
    !isReply &&
    !label.startsWith("@") &&
    !words.NOT_A_NAME.test(name) &&
    !(isDate && (hints?.date === true || words.DATE_TEXT.test(name)));
  const nameScore =
    1 + (isMarked ? SURE_NAME : 0) + Number(box.inLink || hints?.strong) + Number(hints?.profile);
  return {
    isTrimming: hints?.trimming === true,
    isLabel: false,
    isDate,
    isReply,
    isProfile: hints?.profile === true,
    name,
    nameScore: isName ? nameScore : 0,
  };
}

function splitLines(pieces: readonly Piece[]): Piece[][] {
  const lines: Piece[][] = [];
  for (const piece of pieces) {
    const line = lines.at(-1);
    if (line && (piece.gap === "" || piece.gap === " ")) line.push(piece);
    else lines.push([piece]);
  }
  return lines;
}

/** Empty for a line that is too long to be a label. */
function labelText(line: readonly Piece[]): string {
  if (line.reduce((sum, { chars }) => sum + chars, 0) > LONGEST_LABEL) return "";
  return line.map(({ text }) => text.trim()).join(" ");
}

/** Makes "3 likes" and "12 likes" equal, so that they count as one repeated label. Sentences are unchanged. */
function withoutNumbers(text: string): string {
  return SENTENCE_END.test(text) ? text : text.replace(/\d[\d.,]*/g, "0");
}
