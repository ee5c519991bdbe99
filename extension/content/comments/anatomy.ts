/** Finds the text and author of each post in a series, from the markup that most of its posts share. */
import { type Box, encloses, outermost } from "../model/outline";
import type { Work } from "../scheduling/slices";
import { indexesOutside, type Post } from "./post";
import { type Entry, shapeOf } from "./records";
import { type Sign, type Signs, SURE_NAME } from "./signs";
import { joinParts, partsOfText } from "./split-body";
import { BODY_NAME, BY_AUTHOR_BADGE, BY_AUTHOR_NAME } from "./words";

/** The least mean share of a post's prose that a box must hold to be its body, with and without a class like "body". */
const SHARE_IF_NAMED = 0.45;
const SHARE_IF_UNNAMED = 0.8;
/** Tags that occur within a comment's own text, and so are not its container. */
const WRITTEN_TAG = /^(?:p|[ou]l|li|pre|code|blockquote|h[1-6]|a|b|i|em|strong)$/;
/** How many ancestors of the repeated box may still belong to the same post. */
const MOST_WRAPPERS = 3;

export function* readPosts(entries: readonly Entry[], signs: Signs): Work<Post[]> {
  const bodies = yield* findParts(entries, yield* findBodies(entries, signs), signs);
  const labelShape = (index: number) => {
    const piece = signs.pieces[index];
    return piece && signs.each[index]?.isLabel ? shapeOf(piece.block) : "";
  };
  const drafts = entries.map((entry) => {
    const { body, omitted } = joinParts(bodies.get(entry) ?? [entry.box]);
    const holes = [...omitted, ...entry.inner];
    const inside = indexesOutside(body, holes);
    return { entry, body, holes, inside, shapes: inside.map(labelShape) };
  });
  const uses = Map.groupBy(
    drafts.flatMap(({ shapes }) => [...new Set(shapes)]),
    String,
  );
  const posts: Post[] = [];
  for (const [number, { entry, body, holes, inside, shapes }] of drafts.entries()) {
    yield;
    // A post that lacks the body of the others is a notice, or was deleted.
    if (bodies.size > 0 && !bodies.has(entry) && !(entry.prose > 0 && entry.hasName && entry.hasDate))
      continue;
    const isTemplate = (shape = "") =>
      shape !== "" &&
      (body === entry.box || entries.length > 2) &&
      (uses.get(shape)?.length ?? 0) > 0.6 * entries.length;
    const cut = inside.filter(
      (index, at) => signs.each[index]?.isTrimming === true || isTemplate(shapes[at]),
    );
    if (cut.length === inside.length) continue;
    const omitted = [...cut.map((first) => ({ first, end: first + 1 })), ...holes];
    const around = [...indexesOutside(entry.extent, [body, ...entry.inner]), ...cut];
    posts.push({ item: widen(entries, number, signs), body, omitted, ...findAuthor(around, signs) });
  }
  return posts;
}

/** The boxes of each post's text. Where long posts have a preview and a remainder, a short one has only the preview. */
function* findParts(
  entries: readonly Entry[],
  bodies: Map<Entry, Box>,
  signs: Signs,
): Work<Map<Entry, Box[]>> {
  const parts = new Map<Entry, Box[]>();
  for (const [entry, body] of bodies) {
    yield;
    parts.set(entry, partsOfText(body, entry, signs));
  }
  const split = [...parts.values()].filter((boxes) => boxes.length > 1);
  const teasers = new Set(split.map(([teaser]) => shapeOf(teaser as Box)));
  if (teasers.size === 0) return parts;
  for (const entry of entries.filter((each) => !parts.has(each))) {
    yield;
    const inner = new Set(entry.inner);
    const found = outermost(entry.box, (box) => inner.has(box) || teasers.has(shapeOf(box)));
    const teaser = found.find((box) => !inner.has(box));
    if (teaser) parts.set(entry, partsOfText(teaser, entry, signs));
  }
  return parts;
}

/** Each post's body: the deepest kind of box (see `shapeOf`) that holds most of the prose across the posts. */
function* findBodies(entries: readonly Entry[], signs: Signs): Work<Map<Entry, Box>> {
  const shapes = new Map<string, { share: number; named: boolean; boxes: Map<Entry, Box> }>();
  for (const entry of entries) {
    yield;
    const inner = new Set(entry.inner);
    const visit = (box: Box): void => {
      if (inner.has(box)) return;
      for (const child of box.children) visit(child);
      const named = BODY_NAME.test(signs.wordsOf(box)) && !/^(?:\s*text-\S+)/.test(box.name);
      const isWritten = WRITTEN_TAG.test(box.element.localName) || !box.isBlock;
      if (box === entry.box || (isWritten && !named) || entry.inner.some((reply) => encloses(box, reply)))
        return;
      const key = shapeOf(box);
      const shape = shapes.get(key) ?? {
        share: 0,
        named,
        boxes: new Map<Entry, Box>(),
      };
      shapes.set(key, shape);
      const rival = shape.boxes.get(entry);
      const gain = signs.prose(box) - (rival ? signs.prose(rival) : 0);
      if (rival && gain <= 0) return;
      shape.boxes.set(entry, box);
      shape.share += gain / Math.max(1, entry.prose);
    };
    visit(entry.box);
  }
  const count = entries.filter(({ prose }) => prose > 0).length;
  const fitting = [...shapes.values()].filter(
    ({ share, named }) => share >= count * (named ? SHARE_IF_NAMED : SHARE_IF_UNNAMED),
  );
  const depth = ({ boxes }: (typeof fitting)[number]) =>
    [...boxes].reduce((sum, [entry, box]) => sum + box.depth - entry.box.depth, 0) / boxes.size;
  let best = fitting.sort((one, other) => depth(one) - depth(other))[0];
  for (const shape of fitting) {
    // Keep a box with a class like "body" rather than a deeper, unnamed one that holds less of the text.
    if (shape.named || !best?.named || shape.share >= best.share) best = shape;
  }
  return best?.boxes ?? new Map<Entry, Box>();
}

function findAuthor(indexes: readonly number[], { each, pieces }: Signs): Pick<Post, "author" | "byAuthor"> {
  let best: Sign | undefined;
  let byAuthor = false;
  for (const index of indexes) {
    const [sign, piece] = [each[index], pieces[index]];
    if (!sign || !piece) continue;
    // "Author" is a badge only after the name. Before it, it is a table's column heading.
    byAuthor ||= best !== undefined && BY_AUTHOR_BADGE.test(piece.text);
    // The first confident name is the author. Later ones are people who were answered or who liked the post.
    if (sign.nameScore <= (best?.nameScore ?? 0) || (best && best.nameScore > SURE_NAME)) continue;
    best = sign;
    byAuthor ||= BY_AUTHOR_NAME.test(`${piece.box.name} ${piece.box.parent?.name}`);
  }
  return { author: best?.name, byAuthor };
}

/** The widest ancestor of an entry that holds its replies but none of the neighbouring posts. */
function widen(entries: readonly Entry[], number: number, signs: Signs): Box {
  const { box } = entries[number] as Entry;
  const previous = entries[number - 1]?.box;
  let next = number + 1;
  while ((entries[next]?.box.depth ?? 0) > box.depth) next++;
  const peer = entries[next]?.box;
  let item = box;
  for (
    let outer = box.parent;
    outer?.parent && box.depth - outer.depth <= MOST_WRAPPERS;
    outer = outer.parent
  ) {
    if ((previous && encloses(outer, previous)) || (peer && encloses(outer, peer))) break;
    if (/^[ou]l$/.test(outer.element.localName) || signs.prose({ first: outer.first, end: box.first }) > 0)
      break;
    item = outer;
  }
  return item;
}
