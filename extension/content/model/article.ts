/**
 * Which pieces are the article. Readability rewrites what it is given, so it gets a skeleton: a detached copy
 * of the blocks, in which each run of text carries a number that leads back to its pieces.
 */
import { Readability } from "@mozilla/readability";
import type { Work } from "../scheduling/slices";
import { mendArticle } from "./mend";
import { type Box, closest, type Outline, type Piece } from "./outline";
import { splitRuns } from "./runs";

const RUN_NUMBER = "data-run";
/** Readability stops crediting a paragraph's length at 300 characters, and is slow on long text. */
const LONGEST_RUN = 600;
/** Tags that mean something to Readability. Any other block is copied as a div. */
const COPIED_TAGS = new Set(
  `p article section main aside nav header footer h1 h2 h3 h4 h5 h6 ul ol li dl dt dd
   blockquote pre figure figcaption table thead tbody tfoot tr td th caption`.split(/\s+/),
);
const COPIED_ATTRIBUTES = ["class", "id", "role", "itemprop"];
/** Readability tries again, less strictly, when it finds fewer characters. Its own 500 loses short posts. */
const SHORTEST_ARTICLE = 250;
/** Readability cannot be paused, and more paragraphs than this in one element tell it nothing new. */
const MOST_COPIED_PARAGRAPHS = 200;

/** Empty when no article is found. */
export function* findArticle(pieces: readonly Piece[], outline: Outline): Work<Piece[]> {
  const runs = splitRuns(pieces);
  const standIns = findStandIns(runs);
  const skeleton = yield* buildSkeleton(runs, standIns);
  yield;
  const content = new Readability(skeleton, {
    serializer: (node) => node as Element,
    charThreshold: SHORTEST_ARTICLE,
    disableJSONLD: true,
    keepClasses: true,
  }).parse()?.content;
  yield;
  const kept = new Set<number>();
  for (const mark of content?.querySelectorAll(`[${RUN_NUMBER}]`) ?? []) {
    kept.add(Number(mark.getAttribute(RUN_NUMBER)));
  }
  for (const [number, standIn] of standIns) if (kept.has(standIn)) kept.add(number);
  mendArticle(runs, kept, outline.pieces);
  return runs.filter((_, number) => kept.has(number)).flat();
}

/** The visible text outside navigation, asides and footers, or all of it if nothing else is left. */
export function visibleText(pieces: readonly Piece[]): readonly Piece[] {
  const content = pieces.filter(({ block }) => !closest(block, isFurniture));
  return content.length > 0 ? content : pieces;
}

function isFurniture({ element }: Box): boolean {
  return /^(?:nav|aside|footer)$/.test(element.localName) || element.getAttribute("role") === "navigation";
}

/** Maps each paragraph past `MOST_COPIED_PARAGRAPHS` to the last copied sibling. It is kept if that sibling is. */
function findStandIns(runs: readonly Piece[][]): Map<number, number> {
  const copied = new Map<Box | null, number[]>();
  const standIns = new Map<number, number>();
  for (const [number, run] of runs.entries()) {
    const block = run[0]?.block;
    if (block?.element.localName !== "p" || block.name || block.linkChars > block.chars / 4) continue;
    const siblings = copied.get(block.parent) ?? [];
    copied.set(block.parent, siblings);
    const last = siblings[MOST_COPIED_PARAGRAPHS - 1];
    if (last === undefined) siblings.push(number);
    else standIns.set(number, last);
  }
  return standIns;
}

function* buildSkeleton(runs: readonly Piece[][], standIns: ReadonlyMap<number, number>): Work<Document> {
  const skeleton = document.implementation.createHTMLDocument(document.title);
  const copies = new Map<Box, Element>();

  const copyOf = (box: Box): Element => {
    if (!box.parent) return skeleton.body;
    let copy = copies.get(box);
    if (!copy) {
      const tag = box.element.localName;
      copy = skeleton.createElement(COPIED_TAGS.has(tag) ? tag : "div");
      for (const name of COPIED_ATTRIBUTES) {
        const value = box.element.getAttribute(name);
        if (value) copy.setAttribute(name, value);
      }
      copyOf(closest(box.parent, (outer) => outer.isBlock) ?? box.parent).append(copy);
      copies.set(box, copy);
    }
    return copy;
  };

  for (const [number, run] of runs.entries()) {
    const block = run[0]?.block;
    if (!block || standIns.has(number)) continue;
    const mark = copyRun(skeleton, run);
    mark.setAttribute(RUN_NUMBER, String(number));
    const holder = copyOf(block);
    // Text separated only by <br><br> becomes a <p>, so that Readability scores it as a paragraph.
    const followsRun = holder.localName !== "p" && runs[number - 1]?.[0]?.block === block;
    (followsRun ? holder.appendChild(skeleton.createElement("p")) : holder).append(mark);
    if (number % 32 === 0) yield;
  }
  return skeleton;
}

/** The run's text, shortened, with the same share of it in links. */
function copyRun(skeleton: Document, run: readonly Piece[]): Element {
  const textOf = (inLink: boolean) =>
    run
      .filter(({ box }) => box.inLink === inLink)
      .map(({ text }) => text.trim())
      .join(" ");
  const [plain, linked] = [textOf(false), textOf(true)];
  const share = Math.min(1, LONGEST_RUN / (plain.length + linked.length));
  const mark = skeleton.createElement("span");
  if (linked) mark.appendChild(skeleton.createElement("a")).append(linked.slice(0, linked.length * share));
  mark.append(plain.slice(0, plain.length * share), " ");
  return mark;
}
