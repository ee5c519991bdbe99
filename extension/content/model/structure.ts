/**
 * Restores an article's lists, tables, code, notes, recipes and headings. Readability looks for paragraphs, and drops
 * what has many links, few commas, or a word such as "header", "scroll" or "widget" in its class.
 */
import { type Box, closest, encloses } from "./outline";
import { proseChars, type Run, textOf } from "./runs";
import { isDataRow, unitOf } from "./units";

const NOTE_NAME =
  /(?:^|[\s_-])(?:admonition|call-?out|alert|note|notice|notecard|warning|caution|danger|tip|hint|important|pros|cons|takeaways?)(?:$|[\s_-])/i;
const RECIPE_NAME = /ingredient|recipe[\w-]{0,12}(?:instruction|direction|step|method|note)/i;
/** The site's own parts, from which nothing is restored. */
const FURNITURE_NAME =
  /(?:^|[\s_-])(?:nav|navigation|menu|toc|table-of-contents|breadcrumbs?|share|sharing|social|related|recommended|popular|trending|tags|meta|byline|author|ads?|advert\w*|sponsor\w*|promo|comments?|cookies?|footer|sidebar|pagination|feedback)(?:$|[\s_-])/i;
/** Such as "3. ", "3) " or "#3 ", before an item's name. */
const RANK = /^\s*(?:(\d{1,3})[.):]\s*(?!\d)|#(\d{1,3})\s)\S/;
const FEWEST_IN_SERIES = 3;

/** `kept` holds the numbers of the article's runs, and is changed in place. */
export function addStructure(runs: readonly Run[], kept: Set<number>): void {
  const blocks = runs.flatMap((run, number) => (kept.has(number) && run[0] ? run[0].block : []));
  const [first, last] = [blocks[0], blocks.at(-1)];
  if (!first || !last) return;
  const holder = closest(first, (box) => box.isBlock && box !== first && encloses(box, last)) ?? first;
  const withProse = boxesWithProse(runs, kept);
  /** Stops at a box that holds article text, since a layout wrapper may have a class such as "with-sidebar". */
  const isInFurniture = (box: Box) => {
    const found = closest(box, (outer) => withProse.has(outer) || isFurniture(outer));
    return found !== null && !withProse.has(found);
  };
  for (const [number, run] of runs.entries()) {
    const block = run[0]?.block;
    if (!block || kept.has(number)) continue;
    const isInside = encloses(holder, block) && block.first >= first.first;
    const isWanted = (box: Box) =>
      !withProse.has(box) &&
      ((RECIPE_NAME.test(box.name) && isMostlyText(box)) || (isInside && isStructure(box)));
    const whole = closest(block, isWanted);
    if (!whole || isInFurniture(whole)) continue;
    for (let next = number; isWithin(runs[next], whole); next++) kept.add(next);
  }
  addHeadings(runs, kept, first, isInFurniture);
}

export function isInRecipe(block: Box): boolean {
  return closest(block, ({ name }) => RECIPE_NAME.test(name)) !== null;
}

/** Restores the headings just above kept text. A lone linked heading in its own box is a teaser, and stays out. */
function addHeadings(
  runs: readonly Run[],
  kept: Set<number>,
  first: Box,
  isInFurniture: (box: Box) => boolean,
): void {
  const isLink = (run: Run) => run[0]?.box.element.closest('a[href]:not([href^="#"])') != null;
  const linked = runs.filter(
    (run, number) => run[0]?.block.kind === "heading" && kept.has(number + 1) && isLink(run),
  );
  const linkedByLevel = Map.groupBy(linked, (run) => run[0]?.block.level);
  // From the end, so that a heading above another heading is kept too.
  for (let number = runs.length - 1; number >= 0; number--) {
    const run = runs[number] ?? [];
    const block = run[0]?.block;
    if (block?.kind !== "heading" || !kept.has(number + 1) || isInFurniture(block)) continue;
    if (block.level === 1 && document.title.includes(textOf(run).trim())) continue;
    const isApart = unitOf(block).box.parent !== first.parent;
    const isTeaser =
      isApart && isLink(run) && (linkedByLevel.get(block.level)?.length ?? 0) < FEWEST_IN_SERIES;
    if (rankOf(run) !== undefined || (block.first > first.first && !isTeaser)) kept.add(number);
  }
}

/** Whether several headings count up or down by one, as in a top ten. */
export function isRanking(runs: readonly Run[]): boolean {
  const ranks = runs.flatMap((run) => rankOf(run) ?? []);
  const steps = ranks.slice(1).filter((rank, index) => Math.abs(rank - (ranks[index] ?? NaN)) === 1);
  return steps.length >= FEWEST_IN_SERIES - 1;
}

function rankOf(run: Run): number | undefined {
  const found = run[0]?.block.kind === "heading" ? RANK.exec(textOf(run)) : null;
  return found ? Number(found[1] ?? found[2]) : undefined;
}

function boxesWithProse(runs: readonly Run[], kept: ReadonlySet<number>): Set<Box> {
  const boxes = new Set<Box>();
  for (const number of kept) {
    const run = runs[number] ?? [];
    if (proseChars(run) === 0) continue;
    for (let box = run[0]?.block ?? null; box && !boxes.has(box); box = box.parent) boxes.add(box);
  }
  return boxes;
}

function isStructure(box: Box): boolean {
  if (box.element.localName === "pre") return true;
  if (box.element.localName === "table") return hasDataRows(box) && box.linkChars < 0.8 * box.chars;
  return box.isBlock && (isList(box) || NOTE_NAME.test(box.name)) && isMostlyText(box);
}

function hasDataRows({ children }: Box): boolean {
  return children.flatMap((part) => [part, ...part.children]).filter(isDataRow).length > 1;
}

function isFurniture({ element }: Box): boolean {
  // Ignore the id: it is often generated from a heading, such as "social-media-tips".
  const names = `${element.getAttribute("class")} ${element.getAttribute("role")}`;
  return /^(?:nav|footer|form)$/.test(element.localName) || FURNITURE_NAME.test(names);
}

const isList = ({ element }: Box) => /^[oud]l$/.test(element.localName);
const isMostlyText = ({ chars, linkChars }: Box) => linkChars < 0.6 * chars;
const isWithin = (run: Run | undefined, box: Box) => run?.[0] !== undefined && encloses(box, run[0].block);
