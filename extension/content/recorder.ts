/** Keeps the host's copy of the page up to date, and reports the user's reading of it. */
import { ViewportLocator } from "../screen/viewport";
import type { ReadingReport } from "../messages/tab";
import type { Span } from "../wire/page";
import type { Background } from "./background";
import { Presence, Snapshots } from "./reading/snapshots";
import { watchSelections } from "./reading/selections";
import { type Article, pageReport, type Scan } from "./source";

export interface RecorderOwner {
  painted(): readonly Span[];
  /** Asked before each report of reading: the page may have changed since it was scanned. */
  mayRecord(): boolean;
}

export class Recorder {
  readonly presence = new Presence();
  /** Present while the camera is chosen, since it listens to every move of the pointer. */
  private placing: { locator: ViewportLocator; life: AbortController } | undefined;
  /** The scan that was last sent to the host. */
  private sent: Scan | undefined;
  private reading: { article: Article; snapshots: Snapshots; life: AbortController } | undefined;

  constructor(
    private readonly background: Background,
    private readonly owner: RecorderOwner,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => {
      this.pause();
      this.placing?.life.abort();
    });
  }

  useCamera(camera: boolean): void {
    if (camera === (this.placing !== undefined)) return;
    this.pause();
    this.placing?.life.abort();
    const life = new AbortController();
    this.placing = camera ? { locator: new ViewportLocator(life.signal), life } : undefined;
  }

  get snapshots(): Snapshots | undefined {
    return this.reading?.snapshots;
  }

  /** Sends whatever the host lacks of the scan. */
  send(scan: Scan): void {
    const { sent } = this;
    if (sent?.revision !== scan.revision) {
      this.pause();
      this.background.tell(pageReport(scan, true));
    } else if (sent !== scan && JSON.stringify(sent.comments) !== JSON.stringify(scan.comments)) {
      this.background.tell({ type: "comments", comments: scan.comments });
    }
    this.sent = scan;
  }

  read({ article }: Scan): void {
    if (this.reading?.article === article) return;
    this.pause();
    const life = new AbortController();
    const report = (message: ReadingReport) => {
      if (message.type === "away" || this.owner.mayRecord()) this.background.tell(message);
    };
    const { presence } = this;
    const locator = this.placing?.locator;
    const desktop = () => this.background.ask({ type: "get-desktop" });
    const painted = () => this.owner.painted();
    const snapshots = new Snapshots({ article, locator, presence, desktop, painted, report }, life.signal);
    watchSelections(article, report, life.signal);
    this.reading = { article, snapshots, life };
  }

  pause(): void {
    const { reading } = this;
    this.reading = undefined;
    reading?.life.abort();
  }

  close(): void {
    this.pause();
    if (this.sent) this.background.tell({ type: "close" });
    this.sent = undefined;
  }

  /** Forgets what was sent, for when the host has lost its copy. */
  forget(): void {
    this.pause();
    this.sent = undefined;
  }
}
