/** A page as Dwellmark understands it: the article, mapped to live nodes, and its comments. */
import type { Comment } from "../wire/page";
import { findDiscussion } from "./comments/discussion";
import { PLATFORMS, type Platform } from "./comments/platforms";
import type { Work } from "./scheduling/slices";
import { findArticle, visibleText } from "./model/article";
import { PROSE_KINDS } from "./model/bold";
import { readMarkdown } from "./model/markdown";
import type { Outline } from "./model/outline";
import { type Choice, chooseStory } from "./model/stories";
import { isIndex } from "./model/teasers";
import { joinPieces, type MappedText } from "./model/text";

/** Lengths in Latin characters: about 10 words for a block, and 40 for the page. */
const SHORTEST_PROSE_BLOCK = 60;
const SHORTEST_PROSE = 220;
const DENSE_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
/** Thai and Lao end their sentences with no mark. */
const SENTENCE_MARK = /[\p{Sentence_Terminal}\p{sc=Thai}\p{sc=Lao}]/u;

export interface PageModel {
  article: MappedText;
  comments: Comment[];
  /** Each comment's live element, by its id. */
  commentElements: Map<string, Element>;
  /** On a link aggregator's thread: the http(s) address of the article under discussion. */
  subject?: string;
  /** The article is the opening post of a forum thread. */
  isThread: boolean;
  /** The thread has taken its opening post out of the page, and its title stands in for it. */
  lacksOpening?: boolean;
  /** The address of the page with the rest of the comments, where the site keeps them apart. */
  commentsPage?: string;
  /** False for applications, indexes and other pages without running prose. */
  hasProse: boolean;
  /** Where the page holds several articles, the one that was taken. */
  choice?: Choice;
}

/** Finds the article and comments. `before` is the previous scan's choice among several articles. */
export function* modelPage(
  outline: Outline,
  platforms: readonly Platform[] = PLATFORMS,
  before?: Choice,
): Work<PageModel> {
  const { opening, rest, ...discussion } = yield* findDiscussion(outline, platforms);
  const { pieces, choice, isOther } = opening ? { pieces: rest } : chooseStory(outline, rest, before);
  if (isOther) {
    // Drop comments that lie inside another article, since they are about that one.
    for (const [id, element] of discussion.commentElements) {
      const box = outline.boxOf.get(element);
      if (box && isOther(box)) discussion.commentElements.delete(id);
    }
    discussion.comments = discussion.comments.filter(({ id }) => discussion.commentElements.has(id));
  }
  const found = opening ?? (yield* readMarkdown(outline)) ?? (yield* findArticle(pieces, outline));
  yield;
  if (!opening && isIndex(pieces, found)) {
    return { article: yield* joinPieces([]), hasProse: false, isThread: false, ...discussion };
  }
  let article = yield* joinPieces(found);
  const linkChars = found.reduce((sum, { box, chars }) => sum + (box.inLink ? chars : 0), 0);
  const hasProse = linkChars < article.text.length * 0.6 && isProse(article);
  // With nothing better on the page, Readability settles for a menu or a stray line.
  if (!hasProse && !opening) article = yield* joinPieces(visibleText(rest));
  return { article, hasProse, choice, isThread: opening !== null, ...discussion };
}

function isProse({ text, blocks }: MappedText): boolean {
  let total = 0;
  for (const { start, end, kind } of blocks) {
    if (!PROSE_KINDS.has(kind)) continue;
    const block = text.slice(start, end);
    const length = block.length + 2 * (block.match(DENSE_SCRIPT)?.length ?? 0);
    if (length >= SHORTEST_PROSE_BLOCK && SENTENCE_MARK.test(block)) total += length;
    if (total >= SHORTEST_PROSE) return true;
  }
  return false;
}
