/** Finds comments on any site: among the series of repeated boxes with a name or date, picks the discussion. */
import { type Box, closest, encloses, type Outline, outermost } from "../model/outline";
import type { Work } from "../scheduling/slices";
import { readPosts } from "./anatomy";
import { decoyTest, followsHeading, isConversation, isTeaser, most } from "./evidence";
import { indentPosts } from "./nesting";
import { type Finding, indexesOutside, type Post } from "./post";
import { type Entry, findSeries, isBareComment } from "./records";
import { readSigns } from "./signs";
import { findTitle, holdsArticle, SHORTEST_LEAD, splitThread } from "./thread";
import { COMMENT_NAME, POST_NAME } from "./words";

/** Cap on the series that are parsed in full, since each can take as long as the whole page. */
const MOST_SERIES_READ = 8;

/** The outermost boxes whose class or id says that they hold comments. */
export function findRegions(outline: Outline): Box[] {
  const { boxes, pieces } = outline;
  const [root] = boxes;
  const lead = pieces.find(({ block, chars }) => chars >= SHORTEST_LEAD && block.kind !== "heading")?.box;
  const title = findTitle(outline);
  const holds = (box: Box, inner: Box | undefined) => inner !== undefined && encloses(box, inner);
  const isRegion = (box: Box) =>
    box.isBlock &&
    box.kind !== "code" &&
    !/^(?:p|h[1-6]|main)$/.test(box.element.localName) &&
    COMMENT_NAME.test(box.name) &&
    !holds(box, title) &&
    // An opinion column may have "comment" in its class, so a box with the first paragraph needs an exact name.
    !(holds(box, lead) && !/(?:^|\s)comments?(?:[_-]?(?:area|list|section))?(?:$|\s)/i.test(box.name)) &&
    !/(?:^|\s)(?:hentry|type-post)(?:$|\s)/.test(box.name);
  return root ? outermost(root, isRegion) : [];
}

export function* findAnywhere(outline: Outline, regions: readonly Box[], hasArticle: boolean): Work<Finding> {
  const signs = yield* readSigns(outline);
  const title = findTitle(outline);
  const isDecoy = decoyTest(signs);
  const regionSet = new Set(regions);
  const taken = new Uint8Array(outline.pieces.length);
  const inRegion = ({ box }: Entry) => closest(box, (outer) => regionSet.has(outer)) !== null;
  const isCalledPost = ({ box }: Entry) => POST_NAME.test(signs.wordsOf(box));
  const lists = regions.filter(({ name }) => /comments(?:$|\s|[_-]?(?:area|section))/i.test(name));
  /** A wrapper of the whole article, or of all the comments. */
  const isLayout = ({ box, inner }: Entry) =>
    title && encloses(box, title)
      ? inner.length > 0 || regions.some((region) => encloses(box, region))
      : lists.some((list) => list !== box && encloses(box, list) && list.chars > 0.9 * box.chars);
  const isSigned = (entry: Entry) =>
    entry.hasDate || isBareComment(entry.box) || (entry.hasName && (entry.hasReply || isCalledPost(entry)));
  // Replies, and comments on answers, may have markup of their own.
  const isFurther = (entry: Entry) =>
    entry.hasName &&
    entry.hasDate &&
    isCalledPost(entry) &&
    !taken.subarray(entry.box.first, entry.box.end).includes(1);

  const posts: Post[] = [];
  let isAnnounced = false;
  let read = 0;
  for (const series of yield* findSeries(outline.boxes, signs)) {
    yield;
    const isFirst = posts.length === 0;
    if (!isFirst && !most(series, isFurther)) continue;
    let entries = series.filter(
      (entry) => (isFirst || isFurther(entry)) && !isLayout(entry) && !isDecoy(entry.box),
    );
    // If most of the series was filtered out, one or two leftovers are not evidence of a discussion.
    if (entries.length <= series.length / 2 && entries.length < 3) continue;
    const isNamed = most(entries, inRegion);
    if (isNamed) entries = entries.filter(inRegion);
    const isHeaded = !isNamed && followsHeading(entries, signs);
    const announced = isNamed || (isHeaded && !(hasArticle && holdsArticle(entries, title, signs)));
    const isDiscussion = announced
      ? most(entries, isSigned) || most(entries, ({ hasName }) => hasName && entries.length > 2)
      : isFirst && isConversation(entries, signs);
    if (!isDiscussion || most(entries, (entry) => isTeaser(entry, signs, announced))) continue;
    if (++read > MOST_SERIES_READ) break;
    const found = yield* readPosts(entries, signs);
    if (!announced && new Set(found.flatMap(({ author }) => author ?? [])).size < 2) continue;
    // Posts with no author at all need a class such as "comment", or to be three or more under a comments heading.
    const isEvident = most(entries, isCalledPost) || (isHeaded && entries.length > 2);
    if (!isEvident && !found.some(({ author }) => author)) continue;
    for (const post of found) {
      posts.push(post);
      for (const index of indexesOutside(post.body, post.omitted)) taken[index] = 1;
    }
    if (isFirst) isAnnounced = announced;
  }
  posts.sort((one, other) => one.item.first - other.item.first || one.item.depth - other.item.depth);
  const finding = splitThread(posts, outline, signs, isAnnounced);
  // Forums do not indent, and their columns may differ in width from post to post.
  if (finding.comments === posts) indentPosts(posts);
  return finding;
}
