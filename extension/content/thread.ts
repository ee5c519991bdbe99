/** Reports a thread that discusses an article on another page, so that its comments can mark that article. */
import { postOfCommentsPage, threadSite } from "../sites/thread-sites";
import type { ThreadReport } from "../messages/tab";
import type { Background } from "./background";
import type { Scan } from "./source";

export class ThreadReporter {
  private readonly isOnThreadSite = threadSite(location.href) !== undefined;
  private seen: Scan | undefined;
  private sent: ThreadReport | undefined;

  constructor(
    private readonly background: Background,
    signal: AbortSignal,
  ) {
    if (!this.isOnThreadSite) return;
    for (const type of ["click", "auxclick"] as const)
      addEventListener(type, (event) => this.noteClick(event), { signal, capture: true, passive: true });
  }

  /** Whether this page is such a thread. A prerendered page does not count: the user has not opened it. */
  get applies(): boolean {
    const isThread = this.isOnThreadSite || postOfCommentsPage(location.href) !== undefined;
    return isThread && !(document as { prerendering?: boolean }).prerendering;
  }

  /**
   * Reports the thread if it has changed. A sensitive field stops that, except on the thread sites, which
   * show a login box to every visitor.
   */
  send(scan: Scan, showsSensitiveField: () => boolean): void {
    if (scan === this.seen || (!this.isOnThreadSite && showsSensitiveField())) return;
    this.seen = scan;
    const about = this.isOnThreadSite ? scan.subject : postOfCommentsPage(scan.address);
    if (!about || scan.comments.length === 0) return;
    const comments = scan.comments.map(({ id, text, author }) => ({ id, text, author }));
    const report = { url: scan.address, about, comments };
    if (JSON.stringify(report) !== JSON.stringify(this.sent))
      this.background.tell({ type: "thread", ...report });
    this.sent = report;
  }

  /** Forgets what was sent, for when the host has lost its copy. */
  forget(): void {
    this.seen = this.sent = undefined;
  }

  /**
   * Reports a click on the article's link, which may redirect: only the background can see where it leads.
   */
  private noteClick(event: MouseEvent): void {
    const { sent } = this;
    if (!sent || !event.isTrusted || event.button > 1) return;
    if (event.composedPath().some((each) => each instanceof HTMLAnchorElement && each.href === sent.about))
      this.background.tell({ type: "thread", ...sent, followedAt: Date.now() });
  }
}
