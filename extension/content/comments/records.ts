/** The boxes that repeat on a page, each with some prose and a name or a date beside it. */
import { type Box, encloses } from "../model/outline";
import type { Work } from "../scheduling/slices";
import type { Extent } from "./post";
import type { Signs, Tally } from "./signs";
import { COMMENT_NAME, POST_NAME } from "./words";

/** Prose beyond this many characters makes a box no more like a post. */
const AMPLE_PROSE = 1500;
const LONGEST_HEADING_ROW = 400;

export interface Entry {
  box: Box;
  /** The box, and the row before it where that holds its name and date. */
  extent: Extent;
  /** The entries directly inside it. */
  inner: Box[];
  prose: number;
  hasDate: boolean;
  hasName: boolean;
  hasReply: boolean;
}

/** A key shared by boxes from one template: the tag and first class, or else the role, id or parent's key. */
export function shapeOf({ element, parent }: Box, levels = 2): string {
  const [firstClass] = element.classList;
  if (firstClass) return `${element.localName}.${firstClass}`;
  const purpose = element.getAttribute("itemprop") ?? element.getAttribute("data-testid") ?? element.role;
  if (purpose) return `${element.localName}@${purpose}`;
  const id = /\d/.test(element.id) && /^\D{2,}/.exec(element.id)?.[0];
  if (id) return `${element.localName}#${id}`;
  return parent && levels > 0 ? `${shapeOf(parent, levels - 1)}>${element.localName}` : element.localName;
}

/** Groups of one shape, the most like a discussion first. */
export function* findSeries(boxes: readonly Box[], signs: Signs): Work<Entry[][]> {
  const groups = new Map<string, Box[]>();
  const before = new Map<Box, Box | undefined>();
  const add = (shape: string, box: Box) => groups.get(shape)?.push(box) ?? groups.set(shape, [box]);
  for (const [index, box] of boxes.entries()) {
    if (index % 256 === 0) yield;
    box.children.forEach((child, at) => before.set(child, box.children[at - 1]));
    if (box.kind === "code" || box.kind === "heading" || !box.parent) continue;
    if (!box.isBlock && !box.children.some((child) => child.isBlock)) continue;
    add(shapeOf(box), box);
    // Utility classes tell boxes apart only when taken together.
    if (box.element.classList.length > 1) add(box.element.getAttribute("class") ?? "", box);
    if (isItem(box)) add(`${box.element.localName} ${box.parent.first} ${box.depth}`, box);
    // Also group by the first child, for posts whose own classes vary or are missing.
    const [head] = box.children;
    if (head && (isItem(box) || (box.children.length > 1 && !box.element.className)))
      add(`${box.element.localName}<${shapeOf(head, 0)}`, box);
  }
  const mayBeSigned = (box: Box) => {
    const extent = { first: before.get(box)?.first ?? box.first, end: box.end };
    const labels = signs.dates(extent) + signs.names(extent) + signs.replies(extent);
    return signs.prose(box) > 0 && (labels > 0 || isBareComment(box));
  };
  const ranked: [number, Entry[]][] = [];
  for (const group of groups.values()) {
    if (!group.some(mayBeSigned)) continue;
    const entries = readEntries(group, before, signs);
    const signed = entries.filter(isSigned);
    if (signed.length === 0) continue;
    // Keep posts that lack a name and date if they are siblings of signed ones, and signed posts with no prose.
    const homes = new Set(signed.map(({ box }) => box.parent));
    const kept = entries.filter(
      (entry) =>
        isSigned(entry) ||
        (homes.has(entry.box.parent) && entry.prose > 0) ||
        (entry.hasDate && entry.hasName),
    );
    const share = signed.length / entries.filter(({ prose }) => prose > 0).length;
    if (share > 0.5) ranked.push([share * signed.reduce((sum, entry) => sum + worth(entry, signs), 0), kept]);
    yield;
  }
  return ranked.sort(([one], [other]) => other - one).map(([, entries]) => entries);
}

function isItem({ element }: Box): boolean {
  return element.localName === "li" || element.localName === "article";
}

/** Whether the box and a sibling have the class "comment" inside a comment list. It then needs no name or date. */
export function isBareComment({ element, parent }: Box): boolean {
  const isCalled = (other: Element) => other.matches(".comment, .kommentar, .comentario, .commentaire");
  if (!COMMENT_NAME.test(parent?.name ?? "") || !isCalled(element)) return false;
  return [element.nextElementSibling, element.previousElementSibling].some((each) => each && isCalled(each));
}

function isSigned({ box, prose, hasDate, hasName, hasReply }: Entry): boolean {
  return prose > 0 && (hasDate || hasName || hasReply || isBareComment(box));
}

/** Scores by the square root of length, so that several posts outscore their one container. */
function worth({ box, extent, prose, hasDate, hasName }: Entry, signs: Signs): number {
  const isCalledPost = POST_NAME.test(signs.wordsOf(box));
  const evidence = 2 + Number(hasDate) + Number(hasName) + Number(isCalledPost) + Number(isItem(box)) / 2;
  return Math.sqrt(Math.min(prose, AMPLE_PROSE)) * evidence * (extent === box ? 1 : 0.9);
}

function readEntries(group: readonly Box[], before: Map<Box, Box | undefined>, signs: Signs): Entry[] {
  const inner = new Map<Box, Box[]>();
  const open: Box[] = [];
  for (const box of group) {
    let outer = open.at(-1);
    for (; outer && !encloses(outer, box); outer = open.at(-1)) open.pop();
    // With utility classes, a post's header may have the same shape as the post. Do not take it for a reply.
    if (outer && signs.prose(box) === 0 && !isItem(box) && !POST_NAME.test(signs.wordsOf(box))) continue;
    if (outer) inner.get(outer)?.push(box);
    inner.set(box, []);
    open.push(box);
  }
  return [...inner].map(([box, holes]) => {
    const own = (tally: Tally, extent: Extent) =>
      holes.reduce((sum, hole) => sum - tally(hole), tally(extent));
    // Tables and definition lists put the name and date in a row of their own.
    const row = before.get(box);
    const isHeaded =
      row !== undefined &&
      /^(?:tr|dd|div|blockquote)$/.test(box.element.localName) &&
      row.chars <= LONGEST_HEADING_ROW &&
      signs.prose(row) < LONGEST_HEADING_ROW / 4 &&
      signs.dates(row) + signs.names(row) > 0 &&
      (own(signs.names, box) === 0 || own(signs.dates, box) === 0) &&
      (!inner.has(row) || signs.dates(box) + signs.names(box) === 0);
    const extent = isHeaded ? { first: row.first, end: box.end } : box;
    return {
      box,
      extent,
      inner: holes,
      prose: own(signs.prose, box),
      hasDate: own(signs.dates, extent) > 0,
      hasName: own(signs.names, extent) > 0,
      hasReply: own(signs.replies, extent) > 0,
    };
  });
}
