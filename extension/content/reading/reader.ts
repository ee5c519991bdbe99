/** Reports what the reader has on screen, for as long as they are there. */
import type { Desktop } from "../../common/desktop";
import { desktopKey, type ViewportLocator } from "../../common/screen";
import type { ReadingReport } from "../../common/tab-messages";
import type { Span, Viewport } from "../../wire/page";
import type { MappedText } from "../model/text";
import { runSliced } from "../scheduling/slices";
import { Timer } from "../scheduling/timer";
import { watchClicks } from "./clicks";
import { ArticleView } from "./view";

/** The protocol asks for a snapshot this often while the reader is present. */
const HEARTBEAT_MS = 5000;
/** A full screen of text takes about a minute and a half to read, with no hand on the mouse. */
const ABSENT_AFTER_MS = 90_000;
/** Movement has ended when nothing has moved for this long. */
const SETTLE_MS = 100;
/** Snapshots during unbroken movement. Gaze needs fresh boxes; time on screen does not. */
const MOVING_INTERVAL_MS = { camera: 250, plain: 1000 };
/** In device pixels. Pointer events place the viewport no more exactly than this. */
const PLACE_JITTER = 3;
const INPUT_EVENTS = ["pointermove", "pointerdown", "keydown", "wheel", "touchstart"];

export interface ReaderOptions {
  article: MappedText;
  camera: boolean;
  locator: ViewportLocator;
  presence: Presence;
  desktop: () => Promise<Desktop | undefined>;
  painted: () => readonly Span[];
  report: (report: ReadingReport) => void;
}

/** When the user last did anything. It outlives a Reader, so that a page which changes itself is not "read". */
export class Presence {
  private lastInput = Date.now();

  get holds(): boolean {
    return Date.now() - this.lastInput < ABSENT_AFTER_MS;
  }

  renew(): void {
    this.lastInput = Date.now();
  }
}

export class Reader {
  /** As in the last snapshot. */
  viewport: Viewport | undefined;
  private readonly view: ArticleView;
  private readonly settled: Timer;
  private readonly moving: Timer;
  private readonly heartbeat: Timer;
  private state: "looking" | "look-again" | "waiting" = "waiting";
  private known: { key: string; desktop: Desktop } | undefined;
  /** The last snapshot, less its time. Undefined while the host takes the reader to be away. */
  private lastSent: string | undefined;

  constructor(
    private readonly options: ReaderOptions,
    private readonly signal: AbortSignal,
  ) {
    this.view = new ArticleView(options.article);
    const look = () => void this.look();
    this.settled = new Timer(look, signal);
    this.moving = new Timer(look, signal);
    this.heartbeat = new Timer(look, signal);

    const listening = { signal, passive: true, capture: true };
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.moved(), listening);
    for (const type of INPUT_EVENTS) addEventListener(type, (event) => this.noteInput(event), listening);
    if (options.camera) {
      visualViewport?.addEventListener("resize", () => this.moved(), listening);
      watchClicks((t, x, y) => this.reportClick(t, x, y), signal);
    }
    // Images and fonts that arrive move the text with no mutation.
    const resizes = new ResizeObserver(() => this.moved());
    resizes.observe(document.documentElement);
    document.addEventListener("load", () => this.changed(), listening);
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      this.leave();
    });
    look();
  }

  /** Something changed that may have moved or covered the text. */
  changed(): void {
    if (this.options.presence.holds) this.moving.ensure(MOVING_INTERVAL_MS.plain);
  }

  moved(): void {
    if (!this.options.presence.holds) return;
    this.settled.restart(SETTLE_MS);
    this.moving.ensure(MOVING_INTERVAL_MS[this.options.camera ? "camera" : "plain"]);
  }

  private noteInput(event: Event): void {
    if (!event.isTrusted) return;
    this.options.presence.renew();
    if (this.lastSent === undefined) this.settled.ensure(0);
    else if (this.isMisplaced()) this.settled.ensure(SETTLE_MS);
  }

  private locate(): Viewport | undefined {
    return this.known?.key === desktopKey() ? this.options.locator.locate(this.known.desktop) : undefined;
  }

  /** Whether the viewport is not where the host has it. Beside a panel, only a pointer event shows that. */
  private isMisplaced(): boolean {
    const [now, sent] = [this.locate(), this.viewport];
    if (!now || !sent) return now !== sent;
    return Math.hypot(now.left - sent.left, now.top - sent.top) > PLACE_JITTER;
  }

  private reportClick(t: number, x: number, y: number): void {
    const viewport = this.locate();
    if (!viewport) return;
    const { left, top, scale, screen } = viewport;
    this.options.report({ type: "click", t, x: left + x * scale, y: top + y * scale, screen });
  }

  private async look(): Promise<void> {
    this.moving.cancel();
    if (!this.options.presence.holds) return this.leave();
    if (this.state !== "waiting") {
      this.state = "look-again";
      return;
    }
    this.state = "looking";
    try {
      await this.snapshot();
    } finally {
      if ((this.state as string) === "look-again") this.settled.ensure(SETTLE_MS);
      this.state = "waiting";
    }
  }

  private async snapshot(): Promise<void> {
    const { camera, painted, report } = this.options;
    const key = camera ? desktopKey() : undefined;
    if (key && key !== this.known?.key) {
      const desktop = await this.options.desktop();
      this.known = desktop && { key, desktop };
    }
    const seen = await runSliced(this.view.look(camera), this.signal);
    if (!seen || this.signal.aborted) return;
    const viewport = (this.viewport = this.locate());
    const snapshot = { ...seen, painted: overlap(painted(), seen.visible), ...(viewport && { viewport }) };
    const content = JSON.stringify(snapshot);
    if (content === this.lastSent && this.heartbeat.pending) return;
    this.lastSent = content;
    this.heartbeat.restart(HEARTBEAT_MS);
    report({ type: "snapshot", t: Date.now(), ...snapshot });
  }

  private leave(): void {
    if (this.lastSent === undefined) return;
    this.lastSent = undefined;
    this.heartbeat.cancel();
    this.options.report({ type: "away", t: Date.now() });
  }
}

/** The parts of `visible` that lie in `painted`, joined where they touch. */
function overlap(painted: readonly Span[], visible: readonly Span[]): Span[] {
  const parts = visible
    .flatMap(([from, to]) => painted.map(([start, end]): Span => [Math.max(start, from), Math.min(end, to)]))
    .filter(([start, end]) => start < end)
    .sort(([one], [other]) => one - other);
  const joined: Span[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last && part[0] <= last[1]) last[1] = Math.max(last[1], part[1]);
    else joined.push(part);
  }
  return joined;
}
