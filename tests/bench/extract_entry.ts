/** What extract_pages runs in each page: the content script's own extraction, in one task. */
import { PLATFORMS } from "../../extension/content/comments/platforms";
import { readOutline } from "../../extension/content/model/outline";
import { modelPage } from "../../extension/content/model/page";
import { runWhole } from "../../extension/content/slices";

export function extract(usePlatforms: boolean) {
  // The first layout is the page's cost, not ours.
  document.documentElement.getBoundingClientRect();
  const started = performance.now();
  const { article, comments, hasProse } = runWhole(
    modelPage(runWhole(readOutline()), usePlatforms ? PLATFORMS : []),
  );
  const ms = performance.now() - started;
  const depths = new Map<string | undefined, number>();
  for (const { id, parent } of comments) depths.set(id, (depths.get(parent) ?? -1) + 1);
  return {
    article: article.text.toWellFormed(),
    comments: comments.map(({ id, author, text }) => ({ author, text, depth: depths.get(id) })),
    has_prose: hasProse,
    ms,
  };
}
