/** Splits a page into its comments and the rest. */
import { MAX_COMMENTS, MAX_COMMENT_CHARS } from "../../wire/limits";
import type { Comment } from "../../wire/page";
import { type Box, closest, type Outline, type Piece } from "../model/outline";
import type { Work } from "../scheduling/slices";
import { findAnywhere, findRegions } from "./general";
import { commentNamer, tidyName } from "./identity";
import { findOnPlatform } from "./known";
import { findParents } from "./nesting";
import type { Platform } from "./platforms";
import { type Finding, piecesOutside, type Post } from "./post";
import { piecesOf, quotedText } from "./quotes";
import { BEFORE_NAME, BY_AUTHOR_NAME } from "./words";

const BYLINE =
  '[rel~="author"], [itemprop~="author"] [itemprop~="name"], .author .fn, .post-author .fn, .byline a, .author-name';

export interface Discussion extends Omit<Finding, "comments" | "opening"> {
  comments: Comment[];
  commentElements: Map<string, Element>;
  /** In a thread, the opening post. */
  opening: Piece[] | null;
  /** All that lies outside the comments. */
  rest: Piece[];
}

/** In a document without an article, such as a comment service's frame, no post is taken for an opening. */
export function* findDiscussion(
  outline: Outline,
  platforms: readonly Platform[],
  hasArticle = true,
): Work<Discussion> {
  const regions = findRegions(outline);
  let finding: Finding | null = null;
  for (const platform of platforms) {
    yield;
    finding ??= findOnPlatform(outline, platform);
  }
  finding ??= yield* findAnywhere(outline, regions, hasArticle);
  const { pieces } = outline;
  const { opening, comments, ...facts } = finding;
  const posts = (opening && !hasArticle ? [opening, ...comments] : comments).slice(0, MAX_COMMENTS);
  const writers = !hasArticle ? [] : opening ? [opening.author] : bylines(outline, posts);
  return {
    ...(yield* readComments(pieces, posts, new Set(writers.map((name) => tidyName(name).toLowerCase())))),
    ...facts,
    opening: opening ? piecesOf(pieces, opening) : null,
    rest: piecesOutside(pieces, { first: 0, end: pieces.length }, [
      ...regions,
      ...comments.map(({ item }) => item),
    ]),
  };
}

/** The article's author, by the page's meta tag and by the first byline above the comments. */
function bylines({ boxOf }: Outline, [first]: readonly Post[]): (string | undefined)[] {
  if (!first) return [];
  const byline = [...document.querySelectorAll(BYLINE)].find(
    (element) => (boxOf.get(element)?.end ?? Infinity) <= first.item.first,
  );
  return [
    document.querySelector<HTMLMetaElement>('meta[name="author"]')?.content,
    byline?.textContent.trim().replace(BEFORE_NAME, ""),
  ];
}

function* readComments(
  pieces: readonly Piece[],
  posts: readonly Post[],
  writers: ReadonlySet<string>,
): Work<Pick<Discussion, "comments" | "commentElements">> {
  const parents = findParents(posts);
  const replies = Map.groupBy(posts, (post) => parents.get(post));
  const ids = new Map<Post | undefined, string | undefined>();
  const idOf = commentNamer();
  const comments: Comment[] = [];
  const commentElements = new Map<string, Element>();
  for (const post of posts) {
    yield;
    const text = yield* quotedText(piecesOf(pieces, post, replies.get(post)), post.body);
    const parent = ids.get(parents.get(post));
    const author = tidyName(post.author);
    const id = idOf(author, text);
    ids.set(post, text ? id : parent);
    if (!text) continue;
    const comment: Comment = { id, text: text.slice(0, MAX_COMMENT_CHARS).toWellFormed() };
    if (parent) comment.parent = parent;
    if (author) comment.author = author;
    if (isMarked(post) || (author && writers.has(author.toLowerCase()))) comment.is_author = true;
    comments.push(comment);
    commentElements.set(id, post.body.element);
  }
  return { comments, commentElements };
}

function isMarked({ item, body, byAuthor }: Post): boolean {
  const hasMark = ({ name }: Box) => BY_AUTHOR_NAME.test(name);
  return byAuthor === true || hasMark(closest(body, (box) => box === item || hasMark(box)) ?? item);
}
