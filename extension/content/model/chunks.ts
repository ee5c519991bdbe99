/** Rejoins an article that adverts split into separately wrapped chunks. Readability keeps only the longest. */
import { type Box, closest } from "./outline";
import { proseChars, type Run } from "./runs";

/** Wrappers between a chunk's paragraphs and the element that holds all chunks. */
const MOST_WRAPPERS = 6;
/** Chunks with no <article> or h1 around them need such a class, or any two layout columns would match. */
const BODY_NAME = /article|body|story|text|prose|content|chunk|paragraph/i;

/** Adds the text that is wrapped just as the article's main chunk is. `kept` is changed in place. */
export function addChunks(runs: readonly Run[], kept: Set<number>): void {
  const [keptIn, proseIn] = [new Map<Box, number>(), new Set<Box>()];
  for (const [number, run] of runs.entries()) {
    const [block, chars] = [run[0]?.block, proseChars(run)];
    const holder = block?.element.localName === "p" ? block.parent : block;
    if (!holder || chars === 0) continue;
    proseIn.add(holder);
    if (kept.has(number)) keptIn.set(holder, (keptIn.get(holder) ?? 0) + chars);
  }
  const main = [...keptIn].sort((one, other) => other[1] - one[1])[0]?.[0];
  if (!main) return;
  const chunks = new Set([...proseIn].filter((box) => !keptIn.has(box) && isWrappedAlike(main, box)));
  if (chunks.size === 0) return;
  for (const [number, run] of runs.entries()) {
    if (closest(run[0]?.block ?? null, (box) => chunks.has(box))) kept.add(number);
  }
}

function isWrappedAlike(main: Box, other: Box): boolean {
  if (other.depth !== main.depth || other.linkChars > other.chars / 2) return false;
  let isNamed = false;
  let [one, twin]: (Box | null)[] = [main, other];
  for (let level = 0; one && twin && level <= MOST_WRAPPERS; level++) {
    if (one === twin) return isNamed || closest(one, isArticle) !== null || one.children.some(isHeadline);
    if (isArticle(one) || !isAlike(one.element, twin.element)) return false;
    isNamed ||= BODY_NAME.test(one.element.className);
    [one, twin] = [one.parent, twin.parent];
  }
  return false;
}

const isHeadline = ({ element }: Box) => element.localName === "h1";
const isArticle = ({ element }: Box) => element.localName === "article";

/** Same tag, and one's classes are a subset of the other's. Numbers at the end of a class are ignored. */
function isAlike(one: Element, other: Element): boolean {
  const classes = ({ classList }: Element) => [...classList].map((name) => name.replace(/\d+$/, ""));
  const [few = [], many = []] = [classes(one), classes(other)].sort((a, b) => a.length - b.length);
  const hasAll = few.length > 0 ? few.every((name) => many.includes(name)) : many.length === 0;
  return one.localName === other.localName && hasAll;
}
