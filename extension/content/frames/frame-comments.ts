/** The comments in a page's frames, kept beside the page's own. */
import type { FrameBox, FrameReading } from "../../messages/frames";
import { MAX_COMMENTS } from "../../wire/limits";
import type { Background } from "../background";
import { placementOf } from "../model/placement";
import type { Scan } from "../source";
import { commentFrameKey } from "./candidates";

const MAX_FRAMES = 8;

interface Frame extends FrameReading {
  key: string;
  /** The browser's frame id. Undefined if the frame could not be reached; its next load tries again. */
  number: number | undefined;
  isHidden: boolean;
}

export class FrameComments {
  private readonly frames = new Map<HTMLIFrameElement, Frame>();
  private roots: readonly (Document | ShadowRoot)[] = [];
  private watch: AbortSignal | undefined;
  private lastTurn = Promise.resolve();
  private isQueued = false;
  private hasChanged = false;
  /** Detects a frame being hidden or shown by its size, since that often causes no rescan of the page. */
  private readonly sizes = new ResizeObserver(() => {
    if ([...this.frames].some(([element, frame]) => frame.isHidden !== isHidden(element))) this.refresh();
  });

  constructor(
    private readonly background: Background,
    private readonly onChange: () => void,
  ) {}

  /** Reads the frames now, and again whenever one loads or changes, until the signal fires. */
  follow(shadowRoots: readonly ShadowRoot[], signal: AbortSignal): void {
    if (signal !== this.watch) signal.addEventListener("abort", () => this.sizes.disconnect());
    this.watch = signal;
    this.roots = [document, ...shadowRoots];
    // A load event neither bubbles nor leaves its shadow root, so capture it on each root.
    for (const root of this.roots) root.addEventListener("load", this.noteLoad, { capture: true, signal });
    this.refresh();
  }

  refresh(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    this.lastTurn = this.lastTurn.then(() => this.readAll()).catch(console.error);
  }

  clear(): void {
    this.frames.clear();
    this.sizes.disconnect();
  }

  /**
   * Returns the scan with the frames' comments appended. A shown comment's element is its frame's `iframe`.
   */
  addTo(scan: Scan): Scan {
    const own = scan.withoutFrames ?? scan;
    const comments = [...own.comments];
    const commentElements = new Map(own.commentElements);
    for (const [element, frame] of this.frames) {
      const shown = new Set(frame.isHidden ? [] : frame.shown);
      for (const comment of frame.comments.slice(0, MAX_COMMENTS - comments.length)) {
        const id = idIn(frame, comment.id);
        comments.push({ ...comment, id, ...(comment.parent && { parent: idIn(frame, comment.parent) }) });
        if (shown.has(comment.id)) commentElements.set(id, element);
      }
    }
    if (comments.length === own.comments.length) return own;
    const revealInFrame = (id: string) => this.reveal(id);
    return { ...own, comments, commentElements, revealInFrame, withoutFrames: own };
  }

  private async reveal(id: string): Promise<FrameBox | undefined> {
    for (const frame of this.frames.values()) {
      const comment = frame.comments.find((each) => idIn(frame, each.id) === id)?.id;
      if (comment === undefined || frame.number === undefined) continue;
      return this.background.ask({ type: "reveal-in-frame", frame: frame.number, comment });
    }
    return undefined;
  }

  private readonly noteLoad = ({ target }: Event): void => {
    if ((target as Element).localName !== "iframe") return;
    this.drop(target as HTMLIFrameElement);
    this.refresh();
  };

  private drop(element: HTMLIFrameElement): void {
    if (this.frames.get(element)?.comments.length) this.hasChanged = true;
    this.frames.delete(element);
    this.sizes.unobserve(element);
  }

  private async readAll(): Promise<void> {
    this.isQueued = false;
    if (this.watch?.aborted !== false) return;
    const keys = new Map<HTMLIFrameElement, string>();
    for (const element of this.roots.flatMap((root) => [...root.querySelectorAll("iframe")])) {
      const key = keys.size < MAX_FRAMES && commentFrameKey(element);
      if (key) keys.set(element, key);
    }
    for (const [element, { key }] of this.frames) {
      const isFoldedShut = element.isConnected && !element.checkVisibility();
      if (keys.get(element) !== key && !isFoldedShut) this.drop(element);
    }
    for (const [element, key] of keys) await this.read(element, key);
    for (const [element, frame] of this.frames) {
      if (!this.watch.aborted) this.sizes.observe(element);
      if (frame.isHidden === isHidden(element)) continue;
      frame.isHidden = !frame.isHidden;
      this.hasChanged ||= frame.comments.length > 0;
    }
    if (!this.hasChanged) return;
    this.hasChanged = false;
    this.onChange();
  }

  private async read(element: HTMLIFrameElement, key: string): Promise<void> {
    let frame = this.frames.get(element);
    if (!frame) {
      this.frames.set(
        element,
        (frame = { key, number: undefined, comments: [], shown: [], isHidden: false }),
      );
      const number = await this.background.ask({ type: "open-frame", key });
      if (![...this.frames.values()].some((other) => other.number === number)) frame.number = number;
    }
    if (frame.number === undefined) return;
    const reading = await this.background.ask({ type: "read-frame", frame: frame.number });
    // The frame's script has gone with its document, perhaps in a navigation that we did not see.
    if (!reading) return this.drop(element);
    const [before, now] = [frame, reading].map(({ comments, shown }) => JSON.stringify([comments, shown]));
    this.hasChanged ||= now !== before;
    Object.assign(frame, reading);
  }
}

/** A frame no taller than this, in CSS pixels, counts as hidden. A collapsed one keeps its border. */
const LOWEST_FRAME = 2;

const isHidden = (frame: Element) => frame.clientHeight <= LOWEST_FRAME || placementOf(frame) === "hidden";
const idIn = ({ number }: Frame, id: string) => `f${number}-${id}`;
