/** The article of a page that is only a shell around a frame. */
import { mainFrame } from "../../model/frame";
import { type Outline, readOutline, sameText } from "../../model/outline";
import { modelPage, type PageModel } from "../../page-model";
import type { Work } from "../../scheduling/slices";

/** In characters. A page with more prose than this is itself the article, and its frames are embeds. */
const LONGEST_SHELL = 600;
/** How many times longer than a shell's own prose the frame's must be. */
const LEAST_RATIO = 3;

export interface Framed {
  page: Document;
  outline: Outline;
  model: PageModel;
}

export function isShell({ hasProse, article }: PageModel): boolean {
  return !hasProse || article.text.length <= LONGEST_SHELL;
}

/** Models the page's main frame, if it has one. Returns `last` itself if the frame's text has not changed. */
export function* readFrame(shell: Outline, last: Framed | undefined): Work<Framed | undefined> {
  const page = mainFrame(shell.shadowRoots);
  if (!page) return undefined;
  const outline = yield* readOutline(page);
  if (last?.page === page && sameText(last.outline, outline)) {
    last.outline.shadowRoots = outline.shadowRoots;
    return last;
  }
  const model = yield* modelPage(outline, undefined, last?.model.choice);
  return { page, outline, model };
}

export function holdsArticle({ model }: Framed, shell: PageModel): boolean {
  if (!model.hasProse || !shell.hasProse) return model.hasProse;
  return !model.isThread && model.article.text.length >= LEAST_RATIO * shell.article.text.length;
}
