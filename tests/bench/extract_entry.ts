/** What extract_pages runs in each page: the content script's own extraction, in one task. */
import { findDiscussion } from "../../extension/content/comments/discussion";
import { PLATFORMS } from "../../extension/content/comments/platforms";
import { readOutline } from "../../extension/content/model/outline";
import { modelPage } from "../../extension/content/page-model";
import { runWhole } from "../../extension/content/scheduling/slices";
import type { Comment } from "../../extension/wire/page";

export function extract(mode: "page" | "no-platforms" | "frame") {
  if (mode === "frame")
    return {
      comments: withDepths(runWhole(findDiscussion(runWhole(readOutline()), PLATFORMS, false)).comments),
    };
  // The first layout is the page's cost, not ours.
  document.documentElement.getBoundingClientRect();
  const started = performance.now();
  const { article, comments, hasProse, subject } = runWhole(
    modelPage(runWhole(readOutline()), mode === "page" ? PLATFORMS : []),
  );
  const ms = performance.now() - started;
  return {
    article: article.text.toWellFormed(),
    blocks: article.blocks.map(({ start, end, kind, level }) => ({ start, end, kind, level })),
    comments: withDepths(comments),
    subject,
    has_prose: hasProse,
    ms,
  };
}

function withDepths(comments: readonly Comment[]) {
  const depths = new Map<string | undefined, number>();
  for (const { id, parent } of comments) depths.set(id, (depths.get(parent) ?? -1) + 1);
  return comments.map(({ id, author, text, is_author }) => ({
    author,
    text,
    is_author,
    depth: depths.get(id),
  }));
}
