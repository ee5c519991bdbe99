/** The entry of the script for a frame that holds comments. It reads them only when the page's script asks. */
import type { FrameCalls, Handlers } from "../../messages/calls";
import type { FrameBox, FrameReading } from "../../messages/frames";
import { handle, receive } from "../../messages/receive";
import { withoutFragment } from "../../sites/address";
import { Background } from "../background";
import { ChangeWatcher } from "../changes";
import { findDiscussion } from "../comments/discussion";
import { PLATFORMS } from "../comments/platforms";
import { GatheredComments } from "../gathered";
import { readOutline } from "../model/outline";
import { runSliced } from "../scheduling/slices";
import { fingerprint } from "../source";

class CommentFrame {
  private readonly background: Background;
  private reading: FrameReading = { comments: [], shown: [] };
  private elements = new Map<string, Element>();
  private readonly gathered = new GatheredComments();
  private isStale = true;
  private watch: { changes: ChangeWatcher; life: AbortController } | undefined;

  constructor(private readonly life: AbortController) {
    this.background = new Background(() => life.abort());
    life.signal.addEventListener("abort", () => this.stopWatching());
  }

  reveal(comment: string): FrameBox | undefined {
    const element = this.elements.get(comment);
    if (!element?.isConnected) return undefined;
    element.scrollIntoView({ block: "center", behavior: "instant" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x, y, width, height };
  }

  async read(): Promise<FrameReading | undefined> {
    if (!this.isStale) return this.reading;
    const started = performance.now();
    const { changes } = (this.watch ??= this.startWatching());
    this.isStale = false;
    changes.scanStarted();
    const outline = await runSliced(readOutline(), this.life.signal);
    const model = outline && (await runSliced(findDiscussion(outline, PLATFORMS, false), this.life.signal));
    if (!model) return undefined;
    const foundChange = model.commentElements.size !== this.elements.size;
    changes.scanEnded(outline.shadowRoots, performance.now() - started, foundChange);
    this.elements = model.commentElements;
    // The frame cannot see the article, so its address identifies it: services change that for each article.
    const address = withoutFragment(location.href);
    const comments = this.gathered.add(model, { address, text: fingerprint(address) });
    return (this.reading = { comments, shown: [...this.elements.keys()] });
  }

  private startWatching() {
    const life = new AbortController();
    const announce = () => {
      // The last change was never read, so the tab is not being looked at.
      if (this.isStale) return this.stopWatching();
      this.isStale = true;
      this.background.tell({ type: "frame-changed" });
    };
    return { life, changes: new ChangeWatcher(announce, () => undefined, life.signal) };
  }

  private stopWatching(): void {
    this.watch?.life.abort();
    this.watch = undefined;
  }
}

/** The isolated world's global, in which a second injection of this script finds the first. */
const world = globalThis as { dwellmarkFrame?: AbortController };
world.dwellmarkFrame?.abort();
const life = (world.dwellmarkFrame = new AbortController());
const frame = new CommentFrame(life);

const calls: Handlers<FrameCalls> = {
  "read-frame": () => frame.read(),
  "reveal-in-frame": ({ comment }) => frame.reveal(comment),
};
receive<FrameCalls>(calls, (call) =>
  life.signal.aborted ? undefined : Promise.resolve(handle<FrameCalls, void>(calls, call, undefined)),
);
