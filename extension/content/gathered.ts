/** Comments add up during a visit: those that are paged away or folded shut still count. */
import { MAX_COMMENTS } from "../wire/limits";
import type { Comment } from "../wire/page";
import type { Scan } from "./source";
import { sharesMost, type Shown, Visit } from "./visit";

/** Cap on the characters kept of comments that no longer show. The most recently removed are kept. */
const MOST_GONE_CHARS = 2_000_000;

type Found = Pick<Scan, "comments" | "commentElements">;

export class GatheredComments {
  private readonly visit = new Visit();
  private last: Found = { comments: [], commentElements: new Map() };
  /** Ids of the previous article's comments, which a single-page app may briefly show under the next one. */
  private leftOver = new Set<string>();

  /** The comments that show, and after them those that did earlier under the same article. */
  add(found: Found, article: Shown): Comment[] {
    if (this.visit.follow(article)) this.leftOver = new Set(this.last.comments.map(({ id }) => id));
    const earlier = new Map(this.last.comments.map((comment) => [comment.id, comment]));
    // Keep fields found earlier: a reply's parent, or the post that identified the author, may have left the
    // DOM.
    const shown = found.comments.map((comment) => ({ ...earlier.get(comment.id), ...comment }));
    const fresh = Map.groupBy(
      shown.filter(({ id }) => !earlier.has(id)),
      ({ author }) => author,
    );
    const isRewritten = ({ id, author, text }: Comment) => {
      const element = this.last.commentElements.get(id);
      const beginning = text.replace(/\s*(?:…|\.\.\.)$/, "");
      return fresh.get(author)?.some((other) => {
        const isInPlace = found.commentElements.get(other.id) === element;
        if (!isInPlace) return beginning !== text && other.text.startsWith(beginning);
        return other.text.startsWith(beginning) || sharesMost(text, other.text);
      });
    };
    let room = MOST_GONE_CHARS;
    const gone = this.last.comments.filter(
      (comment) =>
        !found.commentElements.has(comment.id) &&
        !this.leftOver.has(comment.id) &&
        !isRewritten(comment) &&
        (room -= comment.text.length) >= 0,
    );
    const comments = [...shown, ...gone].slice(0, MAX_COMMENTS);
    this.last = { comments, commentElements: found.commentElements };
    return comments;
  }
}
