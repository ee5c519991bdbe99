/** Parts a page into its comments and the rest. */
import type { Comment } from "../../wire/page";
import { type Box, closest, encloses, type Outline, type Piece } from "../model/outline";
import { joinPieces } from "../model/text";
import type { Work } from "../slices";
import { findInRegions, findRegions } from "./general";
import { findOnPlatform } from "./known";
import type { Platform } from "./platforms";
import type { Finding, Post } from "./post";

/** The protocol's limits. */
const MAX_COMMENTS = 10_000;
const MAX_COMMENT_CHARS = 100_000;
const MAX_AUTHOR_CHARS = 200;
const BY_ARTICLE_AUTHOR = /bypostauthor|blog-author|(?:^|\s)(?:submitter|topic-owner|is-author)(?:$|\s)/;

export interface Discussion {
  comments: Comment[];
  commentElements: Map<string, Element>;
  subject?: string;
  /** In a thread, the opening post. */
  opening: Piece[] | null;
  /** All that lies outside the comments. */
  rest: Piece[];
}

export function* findDiscussion(outline: Outline, platforms: readonly Platform[]): Work<Discussion> {
  const regions = findRegions(outline);
  let finding: Finding | null = null;
  for (const platform of platforms) {
    yield;
    finding ??= findOnPlatform(outline, platform);
  }
  finding ??= { comments: yield* findInRegions(regions) };
  const { pieces } = outline;
  return {
    ...(yield* readComments(pieces, finding.comments.slice(0, MAX_COMMENTS))),
    ...(finding.subject && { subject: finding.subject }),
    opening: finding.opening ? pieces.slice(finding.opening.first, finding.opening.end) : null,
    rest: piecesOutside(pieces, 0, pieces.length, [...regions, ...finding.comments.map(({ item }) => item)]),
  };
}

function* readComments(
  pieces: readonly Piece[],
  posts: readonly Post[],
): Work<Pick<Discussion, "comments" | "commentElements">> {
  const parents = findParents(posts);
  const replies = Map.groupBy(posts, (post) => parents.get(post));
  const ids = new Map<Post | undefined, string>();
  const comments: Comment[] = [];
  const commentElements = new Map<string, Element>();
  for (const post of posts) {
    yield;
    const { item, body, author } = post;
    const omitted = [...post.omitted, ...(replies.get(post) ?? []).map((reply) => reply.item)];
    const text = yield* quotedText(piecesOutside(pieces, body.first, body.end, omitted), body);
    if (!text) continue;
    const comment: Comment = {
      id: `c${comments.length}`,
      text: text.slice(0, MAX_COMMENT_CHARS).toWellFormed(),
    };
    ids.set(post, comment.id);
    const parent = ids.get(parents.get(post));
    if (parent) comment.parent = parent;
    if (author) {
      const name = (yield* joinPieces(pieces.slice(author.first, author.end))).text;
      comment.author = name.replace(/\s+/g, " ").slice(0, MAX_AUTHOR_CHARS).toWellFormed();
    }
    const marked = closest(author ?? body, (box) => box === item || BY_ARTICLE_AUTHOR.test(box.name));
    if (marked && BY_ARTICLE_AUTHOR.test(marked.name)) comment.is_author = true;
    comments.push(comment);
    commentElements.set(comment.id, body.element);
  }
  return { comments, commentElements };
}

function findParents(posts: readonly Post[]): Map<Post, Post | undefined> {
  const answers = (reply: Post, post: Post) =>
    encloses(post.item, reply.item) || (reply.indent ?? 0) > (post.indent ?? Infinity);
  const parents = new Map<Post, Post | undefined>();
  let previous: Post | undefined;
  for (const post of posts) {
    while (previous && !answers(post, previous)) previous = parents.get(previous);
    parents.set(post, previous);
    previous = post;
  }
  return parents;
}

/** The text, with "> " before each quoted line. */
function* quotedText(pieces: readonly Piece[], body: Box): Work<string> {
  const { text, blocks } = yield* joinPieces(pieces);
  return blocks
    .map(({ start, end, kind }) => {
      const block = text.slice(start, end);
      // Some sites wrap every comment in a blockquote.
      return kind === "quote" && body.kind !== "quote" ? block.replace(/^/gm, "> ") : block;
    })
    .join("\n\n");
}

function piecesOutside(pieces: readonly Piece[], first: number, end: number, boxes: readonly Box[]): Piece[] {
  const isInside = new Uint8Array(end - first);
  for (const box of boxes) isInside.fill(1, Math.max(0, box.first - first), Math.max(0, box.end - first));
  return pieces.slice(first, end).filter((_, index) => !isInside[index]);
}
