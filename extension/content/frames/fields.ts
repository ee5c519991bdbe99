/** Whether a frame of another origin shows a password or payment field, which only a script inside can see. */
import type { Background } from "../background";
import { placementOf } from "../model/placement";

/** The longest that a scan waits for the frames to answer. */
const LONGEST_WAIT_MS = 1000;
const FRAMES = "iframe, frame, object, embed";

export class FrameFields {
  areShown = false;
  private roots: readonly (Document | ShadowRoot)[] = [];
  private lastAsked = 0;

  constructor(
    private readonly background: Background,
    private readonly onChange: () => void,
  ) {}

  /** Checks the frames now, and again whenever one loads, until the signal fires. */
  follow(shadowRoots: readonly ShadowRoot[], signal: AbortSignal | undefined): Promise<unknown> {
    this.roots = [document, ...shadowRoots];
    if (signal)
      for (const root of this.roots) root.addEventListener("load", this.noteLoad, { capture: true, signal });
    if (!this.hasFrames()) return this.refresh();
    return Promise.race([this.refresh(), new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))]);
  }

  async refresh(): Promise<void> {
    const asked = ++this.lastAsked;
    const areShown = this.hasFrames() && (await this.background.ask({ type: "find-frame-fields" })) === true;
    if (asked !== this.lastAsked || areShown === this.areShown) return;
    this.areShown = areShown;
    this.onChange();
  }

  private hasFrames(): boolean {
    const isDrawn = (frame: Element) => frame.clientHeight > 2 && placementOf(frame) !== "hidden";
    return this.roots.some((root) => [...root.querySelectorAll(FRAMES)].some(isDrawn));
  }

  private readonly noteLoad = ({ target }: Event): void => {
    if (target instanceof Element && target.matches(FRAMES)) void this.refresh();
  };
}
