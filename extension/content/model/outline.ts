/** One walk over the page as it is drawn. All that follows works on the result, and the DOM is only read. */
import { FORMULA } from "../../messages/tab";
import type { BlockKind } from "../../wire/page";
import type { Work } from "../scheduling/slices";
import {
  drawnChildren,
  emojiOf,
  endsSentence,
  holdsNoProse,
  isFormula,
  isHidden,
  kindOf,
  levelOf,
  nameOf,
  shadowRootOf,
} from "./elements";
import { hasForms, inForms, notationOf, type Script, scriptOf } from "./scripts";

/** Deeper elements are skipped, to bound recursion. HTML parsers stop at 512 levels, but scripts can go on. */
const MAX_DEPTH = 400;
const MAX_PIECES = 500_000;
const SEMIBOLD = 600;
/** A superscript or subscript that holds such an element is read as ordinary text. */
const NOT_OF_SCRIPT = ":not(i, em, var, b, span), [contenteditable], [role], [hidden]";

/** What separates a piece from the one before it. */
export type Gap = "" | " " | "\n" | "block";

/** A visible text node, or an element that is read as a whole: a formula, an emoji's picture or an exponent. */
export interface Piece {
  node: Text | Element;
  /** The node's text when it was read. */
  text: string;
  /** Where `text` starts in the node, if it is only a part of it. */
  offset?: number;
  gap: Gap;
  /** In code: the gap as it is written, with its empty lines and indentation. */
  space?: string;
  box: Box;
  /** The nearest box that is a block. */
  block: Box;
  /** Its length, less the white space at its ends. */
  chars: number;
}

/** An element that shows text: the pieces from `first` up to `end`. */
export interface Box {
  element: Element;
  name: string;
  parent: Box | null;
  children: Box[];
  depth: number;
  first: number;
  end: number;
  chars: number;
  linkChars: number;
  kind: BlockKind;
  /** In a heading: from 1 to 6. */
  level?: number;
  isBlock: boolean;
  inLink: boolean;
  keepsNewlines: boolean;
  /** As CSS gives it: 400 is normal. */
  weight: number;
  isBold: boolean;
}

export interface Outline {
  pieces: Piece[];
  /** In document order. */
  boxes: Box[];
  boxOf: Map<Element, Box>;
  shadowRoots: ShadowRoot[];
}

export function* readOutline({ body }: Document = document): Work<Outline> {
  const walker = new Walker();
  if (body) yield* walker.walk(body);
  const boxes = walker.boxes.filter((box) => box.end > box.first);
  const boxOf = new Map(boxes.map((box) => [box.element, box]));
  return { pieces: walker.pieces, boxes, boxOf, shadowRoots: walker.shadowRoots };
}

export function sameText(one: Outline, other: Outline): boolean {
  return (
    one.pieces.length === other.pieces.length &&
    one.pieces.every(({ node, text, block }, index) => {
      const twin = other.pieces[index];
      return node === twin?.node && text === twin.text && block.element === twin.block.element;
    })
  );
}

export function encloses(outer: Box, inner: Box): boolean {
  return outer.first <= inner.first && inner.end <= outer.end && outer.depth <= inner.depth;
}

/** The box itself or its nearest ancestor that passes. */
export function closest(box: Box | null, passes: (box: Box) => boolean): Box | null {
  while (box && !passes(box)) box = box.parent;
  return box;
}

/** The outermost boxes below this one that pass, in document order. */
export function outermost(box: Box, passes: (box: Box) => boolean): Box[] {
  return box.children.flatMap((child) => (passes(child) ? [child] : outermost(child, passes)));
}

interface Frame {
  box: Box;
  block: Box;
  showsText: boolean;
  /** Set inside a superscript or subscript whose characters have Unicode forms, such as ² and ₂. */
  script: Script | undefined;
  children: Node[];
  next: number;
}

class Walker {
  readonly pieces: Piece[] = [];
  readonly boxes: Box[] = [];
  readonly shadowRoots: ShadowRoot[] = [];
  private readonly stack: Frame[] = [];
  private gap: Gap = "block";
  private space = "";

  *walk(root: Element): Work<void> {
    this.enter(root, undefined);
    for (let steps = 1, frame; (frame = this.stack.at(-1)); steps++) {
      const node = this.pieces.length < MAX_PIECES ? frame.children[frame.next++] : undefined;
      if (!node) this.leave(frame);
      else if (node.nodeType === Node.ELEMENT_NODE) this.enter(node as Element, frame);
      else if (node.nodeType === Node.TEXT_NODE && frame.showsText) {
        const { data } = node as Text;
        this.add(node as Text, frame.script ? inForms(data, frame.script) : data, frame);
      }
      if (steps % 64 === 0) yield;
    }
  }

  private enter(element: Element, outer: Frame | undefined): void {
    if (element.localName === "br") {
      this.gap = this.gap === "\n" || this.gap === "block" ? "block" : "\n";
      this.space += "\n";
      return;
    }
    const [formula, emoji] = [isFormula(element), emojiOf(element)];
    if (this.stack.length > MAX_DEPTH || (!formula && !emoji && holdsNoProse(element))) return;
    const style = getComputedStyle(element);
    if (isHidden(element, style)) return;
    if (formula && outer) return this.addFormula(element, style, outer);
    if (emoji && outer) return this.add(element, style.visibility === "visible" ? emoji : "", outer);
    const script = scriptOf(element, style);
    const scripted = script ? element.textContent.trim() : "";
    const isInForms = hasForms(scripted);
    if (script && outer && !isInForms && !this.gap && !element.querySelector(NOT_OF_SCRIPT)) {
      const notation = notationOf(scripted, script, this.pieces.at(-1)?.text.slice(-8) ?? "");
      if (notation && style.visibility === "visible") return this.add(element, notation, outer);
    }

    const parent = outer?.box ?? null;
    const isBlock =
      !parent || (!/^(?:inline|contents|ruby)/.test(style.display) && !isDropCap(element, style));
    const name = nameOf(element);
    const outerKind = parent?.kind ?? "paragraph";
    const weight = Number(style.fontWeight);
    const box: Box = {
      element,
      name,
      parent,
      children: [],
      depth: this.stack.length,
      first: this.pieces.length,
      end: this.pieces.length,
      chars: 0,
      linkChars: 0,
      kind: isBlock && parent ? kindOf(element, name, outerKind) : outerKind,
      isBlock,
      inLink: parent?.inLink === true || (element.localName === "a" && element.hasAttribute("href")),
      keepsNewlines: /^(?:pre|break-spaces)/.test(style.whiteSpace),
      weight,
      // A site may draw <strong> in a medium weight, or in another colour.
      isBold:
        weight >= SEMIBOLD ||
        /^(?:b|strong)$/.test(element.localName) ||
        (parent?.isBold === true && !isBlock && weight >= parent.weight),
    };
    if (box.kind === "heading") box.level = levelOf(element) ?? parent?.level;
    if (isBlock) this.breakBlock();
    const shadow = shadowRootOf(element);
    if (shadow) this.shadowRoots.push(shadow);
    this.boxes.push(box);
    this.stack.push({
      box,
      block: isBlock || !outer ? box : outer.block,
      showsText: style.visibility === "visible",
      script: isInForms ? script : outer?.script,
      children: drawnChildren(element, shadow),
      next: 0,
    });
  }

  private leave({ box }: Frame): void {
    this.stack.pop();
    box.end = this.pieces.length;
    if (box.isBlock) this.breakBlock();
    if (!box.parent || box.end === box.first) return;
    box.parent.children.push(box);
    box.parent.chars += box.chars;
    box.parent.linkChars += box.linkChars;
  }

  private breakBlock(): void {
    this.gap = "block";
    if (!this.space.endsWith("\n")) this.space += "\n";
  }

  private addFormula(element: Element, { display }: CSSStyleDeclaration, outer: Frame): void {
    if (element.classList.contains("MathJax_Preview") && !element.hasChildNodes()) return;
    const space = /^(?:inline|math)/.test(display) ? "" : " ";
    this.gap ||= space;
    this.add(element, endsSentence(element) ? `${FORMULA}.` : FORMULA, outer);
    this.gap = space;
  }

  private add(node: Text | Element, text: string, { box, block }: Frame): void {
    const chars = text.trim().length;
    const isCode = box.kind === "code" && box.keepsNewlines;
    if (chars === 0) {
      if (isCode) this.space += text;
      if (this.gap !== "block" && box.keepsNewlines && text.includes("\n")) this.gap = "\n";
      else if (text && !this.gap) this.gap = " ";
      return;
    }
    this.pieces.push({
      node,
      text,
      gap: this.gap,
      space: isCode ? this.space : undefined,
      box,
      block,
      chars,
    });
    this.gap = this.space = "";
    box.chars += chars;
    if (box.inLink) box.linkChars += chars;
  }
}

/** A floated first letter has `display: block`, but must stay joined to its word. */
function isDropCap(element: Element, style: CSSStyleDeclaration): boolean {
  return element.localName === "span" && style.float !== "none" && element.textContent.length <= 2;
}
