/** Exponents and subscripts in plain text, where 10<sup>6</sup> must not read as 106. */

const PLAIN = "0123456789+-−–=()n";
const FORMS = { super: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₙ" };
const HAS_FORMS = /^[\d+\-−–=()n ]+$/;
/** In characters. Longer raised or lowered text is small print, not an exponent or index. */
const LONGEST_SCRIPT = 24;
const SYMBOLS = /^(?=.*[\p{L}\d])[\p{L}\d+\-−–=()/.,*×·′ ]+$/u;
/** Raised letters that are read as part of their word: 4th, 1er, Mme. */
const ENDING = /^(?:st|nd|rd|th|[eè]re?s?|res?|i?[eè]mes?|es?|nde|[oa]s?|d|r|mes?|lles?|gr|tm|sm)$/i;
/** Such as "3,4" or "3–5": the marks of several notes. */
const NOTE_NUMBERS = /^\d+(?:\s?[,–-]\s?\d+)+$/;
/** What can take an exponent: a number, a bracket or a short symbol. After anything else it is a footnote mark. */
const BASE = /(?:[\d)\]]|(?<!\p{L})\p{L}{1,3})$/u;

export type Script = keyof typeof FORMS;

export function scriptOf({ localName }: Element, style: CSSStyleDeclaration): Script | undefined {
  const place = localName === "span" ? style.verticalAlign : localName;
  if (place === "sup" || place === "super") return "super";
  return place === "sub" ? place : undefined;
}

/** Whether Unicode has a raised or lowered form of each character. */
export function hasForms(text: string): boolean {
  return text.length <= LONGEST_SCRIPT && HAS_FORMS.test(text) && !NOTE_NUMBERS.test(text);
}

/** The text in Unicode superscripts or subscripts. Its length is unchanged, so offsets stay valid. */
export function inForms(text: string, script: Script): string {
  return text.replace(/\S/g, (sign) => FORMS[script][PLAIN.indexOf(sign)] ?? sign);
}

/** `^k` or `_(max)`, for text with no Unicode forms. Undefined for a footnote mark or an ending such as "th". */
export function notationOf(text: string, script: Script, before: string): string | undefined {
  if (text.length > LONGEST_SCRIPT || !SYMBOLS.test(text) || !/\S$/.test(before)) return undefined;
  const isOfNumber = /(?<!\d)\d{1,3}$/.test(before);
  const isNote = !BASE.test(before.slice(-4)) || (NOTE_NUMBERS.test(text) && !isOfNumber);
  // One raised letter after a lone lower-case letter is an exponent (x^a), not an ending as in "No" or "Dr".
  const isEnding = ENDING.test(text) && !(text.length === 1 && /(?<!\p{L})\p{Ll}$/u.test(before));
  if (script === "super" && (isNote || isEnding)) return undefined;
  const tight = text.replaceAll(" ", "");
  return (script === "super" ? "^" : "_") + (tight.length > 1 ? `(${tight})` : tight);
}
