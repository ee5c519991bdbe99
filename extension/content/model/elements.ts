/** What a single element means for the text. */
import type { BlockKind } from "../../wire/page";
import { frameOf } from "./frame";
import { openOrClosedRoot } from "./shadow-roots";
import { FULL_STOP } from "./tex";

const NO_TEXT = new Set(
  `script style template head svg canvas video audio iframe object embed img
   input textarea select button datalist meter progress rt rp`.split(/\s+/),
);
const FORMULA_CLASS =
  /(?:^|\s)(?:katex(?:-display)?|MathJax(?:_\w+)?|mwe-math-element|ltx_(?:Math|equation(?:group)?)|latex|(?:disp|inline)-formula|numblk)(?:\s|$)/;
const EMOJI =
  /^(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\p{RI}|[\d#*]\ufe0f?\u20e3|\u200d|\ufe0f|[\u{e0020}-\u{e007f}])+$/u;
/** Notes and links that stand in mid-sentence or mid-heading but are no part of it. */
const ASIDE_CLASS = /(?:^|\s)(?:ltx_note|sidenote|marginnote|mw-editsection)(?:\s|$)/;
const LINE_NUMBERS_CLASS = /(?:^|[\s_-])(?:linenos?|line-?numbers?|gutter|lnt?)(?:$|[\s_-])/;
/** The whole text of a heading's link to itself. */
const PERMALINK_SIGN = /^\s*[¶#§🔗\u200b\p{Co}]\s*$/u;
const HEADING = 'h1, h2, h3, h4, h5, h6, [role="heading"]';
const CITATION_MARK = /^(?:[\d\s,;–-]+|\[.{1,30}\]|.{0,11})$/s;
const REFERENCE_NAME =
  /(?:^|[\s_-])(?:references|reflist|ref-list|bibliography|biblist|bibitem|fn-group|csl-entry|(?:foot|end)notes?|doc-biblioentry)(?:$|[\s_-])/i;
const CAPTION_NAME = /caption|(?:photo|image|media)[_-]?credit/i;
/** Such as `class="has-footnotes"`, which is on a wrapper and not on what it names. */
const WRAPPER_NAME = /(?:^|\s)(?:has|with|no)[_-]\S+/gi;

const KIND_BY_TAG: Readonly<Record<string, BlockKind>> = {
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6", "summary", "dt"].map((tag) => [tag, "heading"])),
  li: "item",
  dd: "item",
  blockquote: "quote",
  figcaption: "caption",
  caption: "caption",
  pre: "code",
  td: "table",
  th: "table",
};
/** Whatever lies inside these is of their kind too. */
const ENCLOSING_KINDS = new Set<BlockKind>(["code", "reference", "caption", "heading"]);

/** An element's class, id, role and similar attributes in one string, for matching against name patterns. */
export function nameOf(element: Element): string {
  if (!element.hasAttributes() && !element.localName.includes("-")) return "";
  const names = ["class", "id", "itemprop", "role", "data-testid"].map(
    (name) => element.getAttribute(name) ?? "",
  );
  if (element.localName.includes("-")) names.push(element.localName);
  if (element.getAttribute("itemtype")?.endsWith("/Comment")) names.push("comment");
  return names.join(" ").replace(WRAPPER_NAME, "");
}

export function isFormula(element: Element): boolean {
  const tag = element.localName;
  return tag === "math" || tag === "mjx-container" || FORMULA_CLASS.test(element.getAttribute("class") ?? "");
}

/** Displayed formulas often hold the full stop of their sentence. */
export function endsSentence(formula: Element): boolean {
  const math = [...formula.querySelectorAll("math")].at(-1) ?? formula;
  const source = math.getAttribute("alttext") ?? math.getAttribute("alt") ?? math.textContent;
  return FULL_STOP.test(source.slice(-40));
}

/** The emoji that a picture stands for, if it does. */
export function emojiOf(element: Element): string | undefined {
  const alt = element.localName === "img" ? element.getAttribute("alt")?.trim() : undefined;
  return alt && EMOJI.test(alt) && !(element as HTMLElement).isContentEditable ? alt : undefined;
}

/** Controls, media, footnote marks and everything that can be typed into. */
export function holdsNoProse(element: Element): boolean {
  // The welcome page sets this on all that surrounds its example.
  if (element.hasAttribute("data-dwellmark-skip")) return true;
  const tag = element.localName;
  // An accordion's heading has its words in a button.
  if (tag === "button" && element.parentElement?.matches(HEADING))
    return element.parentElement.textContent.trim() !== element.textContent.trim();
  if (NO_TEXT.has(tag) || isLineNumbers(element)) return true;
  if (tag === "a" && PERMALINK_SIGN.test(element.textContent) && element.closest(`${HEADING}, dt`))
    return true;
  // With scripts on, <noscript> holds its markup as one unrendered text node. With them off, it is real content.
  if (tag === "noscript") return element.childElementCount === 0;
  if (tag === "sup") return isCitationMark(element);
  if (tag === "span" && ASIDE_CLASS.test(element.className)) return true;
  return (element as HTMLElement).isContentEditable || element.getAttribute("role") === "textbox";
}

function isLineNumbers(element: Element): boolean {
  if (!LINE_NUMBERS_CLASS.test(element.getAttribute("class") ?? "")) return false;
  return /^[\d\s]+$/.test(element.textContent) && element.closest("pre, table") !== null;
}

function isCitationMark(raised: Element): boolean {
  const text = raised.textContent.trim();
  const link = raised.querySelector("a") ?? raised.closest("a");
  if (!link || link.textContent.length > text.length + 2) return false;
  return CITATION_MARK.test(text) && (text.startsWith("[") || !link.matches('[href]:not([href*="#"])'));
}

/** Transparent text is kept: pages fade their paragraphs in as they scroll into view. */
export function isHidden(element: Element, style: CSSStyleDeclaration): boolean {
  const { display } = style;
  if (display === "none") return true;
  if (display === "inline" || display === "contents" || element === element.ownerDocument.body) return false;
  if (style.contentVisibility === "hidden") return true;
  const isPlaced = style.position === "absolute" || style.position === "fixed";
  const clips = style.overflowY !== "visible";
  if (!isPlaced && !clips) return false;
  const { width, height, right, bottom } = element.getBoundingClientRect();
  if (clips && (width <= 1 || height <= 1)) return true;
  const isClippedAway = /^rect\((?:[01]px,? ?){4}\)$/.test(style.getPropertyValue("clip"));
  const isParked = parseFloat(style.left) < -900 ? right < 0 : parseFloat(style.top) < -900 && bottom < 0;
  return isPlaced && (isClippedAway || (isParked && height < innerHeight));
}

export function kindOf(element: Element, name: string, outer: BlockKind): BlockKind {
  if (ENCLOSING_KINDS.has(outer)) return outer;
  if (REFERENCE_NAME.test(name) && !element.querySelector("h1")) return "reference";
  if (CAPTION_NAME.test(name)) return "caption";
  const kind = element.getAttribute("role") === "heading" ? "heading" : KIND_BY_TAG[element.localName];
  // Browsers show a text file inside <pre>.
  if (kind === "code" && element.ownerDocument.contentType === "text/plain") return outer;
  return kind === undefined || (outer === "quote" && kind === "item") ? outer : kind;
}

/** A heading's level, from 1 to 6. Undefined for <dt> and <summary>. */
export function levelOf(element: Element): number | undefined {
  const byTag = /^h([1-6])$/.exec(element.localName)?.[1];
  if (!byTag && element.getAttribute("role") !== "heading") return undefined;
  const stated = parseInt(element.getAttribute("aria-level") ?? "");
  // 2 is ARIA's default.
  return stated >= 1 ? Math.min(stated, 6) : Number(byTag ?? 2);
}

/** Open or closed. Only custom elements are asked for a closed one, because the call is slow in Chromium. */
export function shadowRootOf(element: Element): ShadowRoot | null {
  return element.localName.includes("-") ? openOrClosedRoot(element) : element.shadowRoot;
}

/** The children as they are drawn. */
export function drawnChildren(element: Element, shadow: ShadowRoot | null): Node[] {
  if (element.localName === "details" && !element.hasAttribute("open")) {
    return [...element.querySelectorAll(":scope > summary:first-of-type")];
  }
  const assigned = element.localName === "slot" ? (element as HTMLSlotElement).assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const children: Node[] = [];
  for (let child = (shadow ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The parent as drawn, through slots, shadow roots and the article's frame. */
export function drawnParent(element: Element): Element | null {
  return (
    element.assignedSlot ??
    element.parentElement ??
    (element.parentNode as ShadowRoot | null)?.host ??
    frameOf(element)
  );
}
