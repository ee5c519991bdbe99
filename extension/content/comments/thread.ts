/** Tells a thread, whose first post is the article, from an article with comments. */
import { type Box, closest, type Outline } from "../model/outline";
import type { Extent, Finding, Post } from "./post";
import { type Entry, shapeOf } from "./records";
import type { Signs } from "./signs";
import { FORUM_NAME } from "./words";

/** Characters in the shortest paragraph that counts as article text above the comments. */
export const SHORTEST_LEAD = 80;
/** A forum puts no more characters of notices than this between a thread's title and its first post. */
const LONGEST_NOTICE = 400;
const LONGEST_STANDFIRST = 220;
/** A post this many times as long as all that stands around it is the article. */
const ARTICLE_TO_REST = 3;
const FORUM_HOST = /forum|^(?:community|discuss\w*|boards?)\./;
const FORUM_PATH = /\b(?:forums?|(?:view|show)(?:topic|thread)|threads)[/.]|\/(?:topic|thread)\/\d/;

/** The longest top heading that the document's title repeats, or else the first. */
export function findTitle({ boxes }: Outline): Box | undefined {
  const headings = boxes.filter(({ element }) => element.localName === "h1");
  const { title } = document;
  const repeated = headings.filter(({ element }) => title.includes(element.textContent.trim()));
  return repeated.sort((one, other) => other.chars - one.chars)[0] ?? headings[0];
}

function hasForumAddress(): boolean {
  return FORUM_HOST.test(location.host) || FORUM_PATH.test(location.pathname);
}

export function isForum(post: Box | undefined): boolean {
  const isThread = ({ name, element }: Box) =>
    element.getAttribute("itemtype")?.endsWith("DiscussionForumPosting") === true ||
    (FORUM_NAME.test(name) && !/comment|thread-(?:even|odd|alt)|disqus|hentry/i.test(name));
  return hasForumAddress() || closest(post?.parent ?? null, isThread) !== null;
}

/** `isAnnounced` says that the page calls the posts comments, as some forums do too. */
export function splitThread(posts: Post[], outline: Outline, signs: Signs, isAnnounced: boolean): Finding {
  const [first] = posts;
  if (!first) return { comments: posts };
  const title = findTitle(outline);
  const start = title && title.first < first.body.first ? title.end : 0;
  const lead = { first: start, end: Math.max(start, first.item.first) };
  const inForum = isForum(first.item);
  // A forum may put the opening post outside the list of replies. Find it by its body, which has the same shape.
  const shape = shapeOf(first.body);
  const twin = outline.boxes.find(
    (box) =>
      box.first >= lead.first &&
      box.end <= lead.end &&
      signs.prose(box) > signs.prose(lead) / 3 &&
      shapeOf(box) === shape,
  );
  if (twin && inForum) return { opening: { item: twin, body: twin, omitted: [] }, comments: posts };
  const written = paragraphChars(lead, signs);
  const last = posts.at(-1) ?? first;
  const after = { first: last.item.end, end: outline.pieces.length };
  // The article may follow its comments in the markup.
  const isOutweighed =
    paragraphChars(after, signs) > LONGEST_NOTICE + signs.prose({ first: lead.end, end: after.first });
  if (isOutweighed && !inForum) return { comments: posts };
  const isThread = isAnnounced
    ? inForum && written < (hasForumAddress() ? LONGEST_NOTICE : SHORTEST_LEAD)
    : written < (inForum || start === 0 ? LONGEST_NOTICE : SHORTEST_LEAD);
  return isThread ? { opening: first, comments: posts.slice(1) } : { comments: posts };
}

/** Whether the supposed comments are really the article, as when the heading of a closed "Responses" drawer precedes it. */
export function holdsArticle(entries: readonly Entry[], title: Box | undefined, signs: Signs): boolean {
  // The byline may have the shape of the text below it.
  const [first, last] = [entries.find(({ prose }) => prose >= SHORTEST_LEAD), entries.at(-1)];
  if (!first || !last) return false;
  if (title && title.first >= first.extent.first && title.first < last.extent.end) return true;
  const start = title && title.end <= first.extent.first ? title.end : 0;
  const written = paragraphChars(first.box, signs);
  // It is the article only if it is long and at most a subtitle or a notice comes before it.
  const lead = paragraphChars({ first: start, end: first.extent.first }, signs);
  const others = entries.reduce((sum, { prose }) => sum + prose, -first.prose);
  return (
    written > LONGEST_NOTICE && lead < LONGEST_STANDFIRST && first.prose > ARTICLE_TO_REST * (lead + others)
  );
}

function paragraphChars(extent: Extent, { pieces, prose }: Signs): number {
  const blocks = new Map<Box, number>();
  for (let first = extent.first, piece; first < extent.end && (piece = pieces[first]); first++) {
    if (piece.block.element.closest('[role="alert"], .alert, nav')) continue;
    blocks.set(piece.block, (blocks.get(piece.block) ?? 0) + prose({ first, end: first + 1 }));
  }
  return [...blocks.values()].reduce((sum, chars) => sum + (chars >= SHORTEST_LEAD ? chars : 0), 0);
}
