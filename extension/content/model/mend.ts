/** Mends what Readability is known to get wrong: it drops headings and sections, and keeps the page's labels. */
import { FORMULA } from "../../messages/tab";
import { addChunks } from "./chunks";
import { isInsert } from "./inserts";
import { type Box, closest, encloses, type Piece } from "./outline";
import { charsOf, type Run, textOf } from "./runs";
import { addStructure, isInRecipe } from "./structure";

/** Lengths in characters. */
const LONGEST_LABEL = 100;
const SHORTEST_PARAGRAPH = 80;
/** No more runs than this are taken for the labels above or below an article. */
const MOST_LABELS = 12;
const ENDS_SENTENCE = /[\p{Sentence_Terminal}:…\p{sc=Thai}\p{sc=Lao}\ufffc][\p{Pe}\p{Pf}"'“\s]*$/u;
/** Such as "Read more:", before a link to another article. Not the "https:" of an address. */
const POINTER = /^\s*\p{L}+(?: \p{L}+){0,2}\s?:(?!\/\/)\s*\S/u;
const CLUTTER_NAME =
  /(?:^|[\s_-])(?:breadcrumbs?|newsletter|related|author-?(?:bio|box)|about-?author|read-?more|promo)(?:$|[\s_-])/i;

/** `kept` holds the numbers of the article's runs, and is changed in place. */
export function mendArticle(runs: readonly Run[], kept: Set<number>, pieces: readonly Piece[]): void {
  addSiblingSections(runs, kept);
  addChunks(runs, kept);
  addStructure(runs, kept);
  for (const [number, run] of runs.entries()) {
    // Readability drops a displayed formula because it has no words.
    if (kept.has(number - 1) && run[0]?.text.startsWith(FORMULA)) kept.add(number);
  }
  const total = [...kept].reduce((sum, number) => sum + charsOf(runs[number] ?? []), 0);
  const isClutter = (box: Box) =>
    box.chars < total / 4 && (CLUTTER_NAME.test(box.name) || isInsert(box, pieces));
  const captions = new Set<string>();
  for (const [number, run] of runs.entries()) {
    if (!kept.has(number) || !run[0]) continue;
    if (isPointer(run) || closest(run[0].block, isClutter)) kept.delete(number);
    if (run[0].block.kind !== "caption") continue;
    // Galleries hold each caption several times.
    if (captions.has(textOf(run))) kept.delete(number);
    captions.add(textOf(run));
  }
  const numbers = [...kept].sort((one, other) => one - other);
  trimLabels(runs, numbers, kept, false);
  trimLabels(runs, numbers.reverse(), kept, true);
}

/** Readability may keep only the longest section of a manual. Restores its siblings of the same tag and class. */
function addSiblingSections(runs: readonly Run[], kept: Set<number>): void {
  const blocks = runs.flatMap((run, number) => (kept.has(number) && run[0] ? run[0].block : []));
  const [first, last] = [blocks[0], blocks.at(-1)];
  if (!first || !last) return;
  const holder = closest(first, (box) => encloses(box, last));
  const isSection = ({ children, chars, linkChars }: Box) =>
    /^h[2-4]$/.test(children[0]?.element.localName ?? "") && linkChars < chars / 2;
  const section = closest(holder, (box) => isSection(box) || box.chars > 1.2 * (holder?.chars ?? 0));
  if (!section || !isSection(section) || section.element.localName === "article") return;
  const { localName, className } = section.element;
  const siblings = new Set(
    section.parent?.children.filter(
      (box) =>
        box !== section &&
        box.element.localName === localName &&
        box.element.className === className &&
        isSection(box),
    ),
  );
  for (const [number, run] of runs.entries()) {
    if (closest(run[0]?.block ?? null, (box) => siblings.has(box))) kept.add(number);
  }
}

/** Drops dates, buttons and other short lines before the first real paragraph. For the end, pass `numbers` reversed. */
function trimLabels(
  runs: readonly Run[],
  numbers: readonly number[],
  kept: Set<number>,
  atEnd: boolean,
): void {
  const edge = numbers.slice(0, MOST_LABELS).map((number) => runs[number] ?? []);
  const reach = edge.findIndex(
    (run) => charsOf(run) >= SHORTEST_PARAGRAPH && ENDS_SENTENCE.test(textOf(run)),
  );
  const home = edge[reach]?.[0]?.block.parent;
  if (!home) return;
  for (const [index, run] of edge.slice(0, reach).entries()) {
    const block = run[0]?.block;
    if (!block || charsOf(run) > LONGEST_LABEL || isInRecipe(block)) continue;
    // A short line in the same container as the paragraphs is the author's, so it stays.
    const isApart = !encloses(home, block) && block.kind !== "reference" && block.kind !== "code";
    const next = (numbers[index] ?? -1) + 1;
    const headsBlock = kept.has(next) && /item|table|code/.test(runs[next]?.[0]?.block.kind ?? "");
    const isLabel =
      block.kind === "heading"
        ? atEnd && !headsBlock
        : block.kind === "paragraph" && !ENDS_SENTENCE.test(textOf(run));
    const isLink = atEnd && block.kind === "item" && run.every(({ box }) => box.inLink);
    if (isLink || (isApart && isLabel)) kept.delete(numbers[index] ?? -1);
  }
}

function isPointer(run: Run): boolean {
  const linked = charsOf(run.filter(({ box }) => box.inLink));
  return run[0]?.block.kind === "paragraph" && linked > 0.7 * charsOf(run) && POINTER.test(textOf(run));
}
