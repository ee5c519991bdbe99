/** Finds comments on any site: of the series of signed boxes on the page, the one that is a discussion. */
import { type Box, closest, encloses, type Outline, outermost } from "../model/outline";
import type { Work } from "../slices";
import { readPosts } from "./anatomy";
import { indentPosts } from "./nesting";
import { type Finding, indexesOutside, type Post } from "./post";
import { type Entry, findSeries, shapeOf } from "./records";
import { readSigns, type Signs } from "./signs";
import {
  COMMENT_NAME,
  COMMENTS_HEADING,
  DECOY_NAME,
  FORM_NAME,
  FORUM_NAME,
  POST_NAME,
  REPLY_TEXT,
} from "./words";

/** Comments follow what they answer: at least a paragraph of this many characters. */
const SHORTEST_LEAD = 80;
/** A forum puts no more characters of notices than this between a thread's title and its first post. */
const LONGEST_NOTICE = 400;
const SHORTEST_HEADLINE = 20;
/** A heading such as "3 comments" stands no more pieces than this before the first. */
const HEADING_REACH = 15;
/** Reading a series takes time in proportion to the page. */
const MOST_SERIES_READ = 8;

/** The boxes that call themselves comments. */
export function findRegions({ boxes, pieces }: Outline): Box[] {
  const [root] = boxes;
  const lead = pieces.find(({ block, chars }) => chars >= SHORTEST_LEAD && block.kind !== "heading")?.box;
  const title = boxes.find(({ element }) => element.localName === "h1");
  const holds = (box: Box, inner: Box | undefined) => inner !== undefined && encloses(box, inner);
  const isRegion = (box: Box) =>
    box.isBlock &&
    box.kind !== "code" &&
    !/^(?:p|h[1-6]|main)$/.test(box.element.localName) &&
    COMMENT_NAME.test(box.name) &&
    !holds(box, title) &&
    // An opinion column, or a post filed under "comment", is named so too.
    !(holds(box, lead) && !/(?:^|\s)comments?(?:[_-]?(?:area|list|section))?(?:$|\s)/i.test(box.name)) &&
    !/(?:^|\s)(?:hentry|type-post)(?:$|\s)/.test(box.name);
  return root ? outermost(root, isRegion) : [];
}

export function* findAnywhere(outline: Outline, regions: readonly Box[]): Work<Finding> {
  const signs = yield* readSigns(outline);
  const regionSet = new Set(regions);
  const inRegion = ({ box }: Entry) => closest(box, (outer) => regionSet.has(outer)) !== null;
  const titles = outline.boxes.filter(({ element }) => element.localName === "h1");
  const taken = new Uint8Array(outline.pieces.length);
  const posts: Post[] = [];
  let isAnnounced = false;
  let read = 0;
  for (const series of yield* findSeries(outline.boxes, signs)) {
    yield;
    const isFurther = posts.length > 0;
    // Replies, and comments on answers, may have markup of their own.
    const isNew = ({ box, hasName, hasDate }: Entry) =>
      hasName &&
      hasDate &&
      POST_NAME.test(signs.wordsOf(box)) &&
      !taken.subarray(box.first, box.end).includes(1);
    if (isFurther && !most(series, isNew)) continue;
    let entries = series.filter((entry) => (!isFurther || isNew(entry)) && !isDecoy(entry.box, signs));
    const announced = most(entries, inRegion) || followsHeading(entries, signs);
    if (most(entries, inRegion)) entries = entries.filter(inRegion);
    if (
      !(announced || (!isFurther && isConversation(entries, signs))) ||
      most(entries, (entry) => isTeaser(entry, signs, announced))
    )
      continue;
    if (
      entries.length === 1 &&
      !entries.some(({ hasDate, hasName, hasReply }) => hasDate || (hasName && hasReply))
    )
      continue;
    if (++read > MOST_SERIES_READ) break;
    const found = yield* readPosts(entries, signs);
    if (!announced && new Set(found.map(({ author }) => author)).size < 2) continue;
    for (const post of found) {
      posts.push(post);
      for (const index of indexesOutside(post.body, post.omitted)) taken[index] = 1;
    }
    if (!isFurther) isAnnounced = announced;
  }
  posts.sort((one, other) => one.item.first - other.item.first || one.item.depth - other.item.depth);
  const finding = splitThread(posts, outline, titles, signs, isAnnounced);
  // Forums do not indent, and their columns may differ in width from post to post.
  if (finding.comments === posts) indentPosts(posts);
  return finding;
}

function most<Each>(all: readonly Each[], passes: (each: Each) => boolean): boolean {
  return all.filter(passes).length > all.length / 2;
}

function isDecoy(box: Box, signs: Signs): boolean {
  const page = signs.pieces.length;
  // Layout wrappers are often named after the sidebar that they make room for.
  const isWrapper = (outer: Box) => outer.end - outer.first > page / 2 && !/live/i.test(outer.name);
  const misleads = (outer: Box) =>
    outer.element.localName === "nav" ||
    (outer.chars < 2000 && FORM_NAME.test(outer.name)) ||
    (DECOY_NAME.test(signs.wordsOf(outer)) && !isWrapper(outer) && !outer.element.querySelector("h1, main"));
  return box.kind === "reference" || closest(box, misleads) !== null;
}

function followsHeading([entry]: readonly Entry[], { pieces }: Signs): boolean {
  const first = entry?.extent.first ?? 0;
  const heading = pieces
    .slice(Math.max(0, first - HEADING_REACH), first)
    .findLast(({ block }) => block.kind === "heading");
  if (!heading || !entry?.hasDate || heading.box.inLink) return false;
  return COMMENTS_HEADING.test(heading.block.element.textContent.trim());
}

/** Without a name or heading that says so, it takes several people, and a way to answer or to look them up. */
function isConversation(entries: readonly Entry[], signs: Signs): boolean {
  if (entries.length < 2 || most(entries, ({ box }) => box.kind === "quote")) return false;
  const hasProfile = ({ extent }: Entry) =>
    signs.each.slice(extent.first, extent.end).some(({ isProfile }) => isProfile);
  const isCalledPost = ({ box }: Entry) => POST_NAME.test(signs.wordsOf(box));
  const clues = [
    ({ hasDate }: Entry) => hasDate,
    ({ hasName }: Entry) => hasName,
    ({ hasReply, box }: Entry) => hasReply || [...box.element.querySelectorAll("button")].some(isReplyButton),
    hasProfile,
    isCalledPost,
  ].map((clue) => most(entries, clue));
  const [isDated, isNamed, canReply] = clues;
  const count = clues.filter(Boolean).length;
  if (isForum(entries[0]?.box))
    return count >= 2 || isNamed === true || (isDated === true && entries.length > 3);
  return count >= 3 || (count === 2 && canReply === true);
}

function isReplyButton(button: Element): boolean {
  return REPLY_TEXT.test(button.getAttribute("aria-label") ?? button.textContent.trim());
}

function isForum(post: Box | undefined): boolean {
  if (
    /forum|community|discuss|board/.test(location.host) ||
    /\b(?:forums?|(?:view|show)?(?:topic|thread)s?|t|d)[/.]/.test(location.pathname)
  )
    return true;
  const isThread = ({ name, element }: Box) =>
    /DiscussionForumPosting/.test(element.getAttribute("itemtype") ?? "") ||
    (FORUM_NAME.test(name) && !/comment|thread-(?:even|odd|alt)|disqus/i.test(name));
  return closest(post?.parent ?? null, isThread) !== null;
}

/** A card for another page, or a comment on one, has a headline that links there. */
function isTeaser({ box, inner }: Entry, { pieces, each }: Signs, isAnnounced: boolean): boolean {
  return indexesOutside(box, inner).some((index) => {
    const piece = pieces[index];
    if (
      !piece?.box.inLink ||
      piece.chars < SHORTEST_HEADLINE ||
      each[index]?.isDate ||
      each[index]?.isProfile
    )
      return false;
    if (
      piece.block.kind !== "heading" &&
      (isAnnounced || !/title|headline/i.test(piece.block.name + piece.box.name))
    )
      return false;
    const link = piece.box.element.closest("a");
    return link !== null && !link.hash && link.pathname !== location.pathname;
  });
}

/** Where no article comes before the posts, the first of them is the article. */
function splitThread(
  posts: Post[],
  { boxes, pieces }: Outline,
  titles: readonly Box[],
  signs: Signs,
  isAnnounced: boolean,
): Finding {
  const [first] = posts;
  if (!first) return { comments: posts };
  const title = titles.findLast((box) => box.first < first.body.first);
  const lead = { first: title?.end ?? 0, end: Math.max(title?.end ?? 0, first.item.first) };
  const inForum = isForum(first.item);
  const shape = shapeOf(first.body);
  const twin = boxes.find(
    (box) =>
      box.first >= lead.first &&
      box.end <= lead.end &&
      signs.prose(box) > signs.prose(lead) / 2 &&
      shapeOf(box) === shape,
  );
  if (twin && inForum) return { opening: { item: twin, body: twin, omitted: [] }, comments: posts };
  const paragraphs = new Set(pieces.slice(lead.first, lead.end).map(({ block }) => block));
  let written = 0;
  for (const block of paragraphs) {
    const prose = signs.prose({
      first: Math.max(block.first, lead.first),
      end: Math.min(block.end, lead.end),
    });
    if (prose >= SHORTEST_LEAD) written += prose;
  }
  const isThread = isAnnounced
    ? inForum && written === 0
    : written < (inForum || !title ? LONGEST_NOTICE : SHORTEST_LEAD);
  return isThread ? { opening: first, comments: posts.slice(1) } : { comments: posts };
}
