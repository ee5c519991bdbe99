/** A source's state in its tab: when to scan the page, whether it is recorded, and what is painted. */
import { SITE_RULES } from "../sites/blocklist";
import type { Settings } from "../settings/settings";
import type { TabState } from "../messages/tab";
import type { Unrecorded } from "../messages/unrecorded";
import { commandOf, defaultPageCommands, isTyping } from "../ui/shortcuts";
import { Visit } from "./visit";
import type { Background } from "./background";
import { FrameFields } from "./frames/fields";
import { FrameComments } from "./frames/frame-comments";
import { Gate } from "./gate";
import { Keeper, type KeeperOwner } from "./keeper";
import { Marks, type PaintCommand } from "./marks";
import { GazeDot } from "./overlay/gaze-dot";
import { onTrusted, Overlay } from "./overlay/overlay";
import { selectedRange } from "./reading/selections";
import { Recorder } from "./recorder";
import { type Changes, fingerprint, type Scan, type Source } from "./source";
import { ThreadReporter } from "./thread";
import { Timer } from "./scheduling/timer";

/** After a mutation, the gates are checked again within this time, and always before a report. */
const GATE_CHECK_MS = 250;

export class Tab {
  private readonly visit = new Visit();
  private hasLeft = false;
  readonly marks: Marks;
  readonly keeper: Keeper;
  readonly gazeDot: GazeDot;
  readonly recorder: Recorder;
  readonly frames: FrameComments;
  readonly frameFields: FrameFields;
  readonly thread: ThreadReporter;
  private readonly gateCheck: Timer;
  private attended = false;
  scan: Scan | undefined;
  private scanning: Promise<void> | undefined;
  /** Present only while the tab is looked at, so that one in the background does nothing at all. */
  private watch: { changes: Changes; life: AbortController } | undefined;
  private hasTriedScan = false;
  private announced = "";
  private readonly gate: Gate;
  private pageCommands = defaultPageCommands();

  constructor(
    private readonly source: Source,
    public settings: Settings,
    private readonly background: Background,
    private readonly signal: AbortSignal,
  ) {
    const overlay = new Overlay(signal);
    this.marks = new Marks(
      overlay,
      background,
      (span, at) => void this.keeper.keepSpan(this.scan, span, at),
      signal,
    );
    const keeping: KeeperOwner = {
      offeredScan: () => (this.offersKeeping() ? this.scan : undefined),
      freshScan: () => this.freshen().then(() => this.scan),
    };
    this.keeper = new Keeper(this.marks, background, keeping, signal);
    this.gazeDot = new GazeDot(overlay, signal);
    this.marks.configure(settings);
    const painted = () => this.marks.spans;
    this.recorder = new Recorder(background, { painted, mayRecord: () => this.mayRecord() }, signal);
    this.frames = new FrameComments(background, () => this.takeFrameComments());
    this.frameFields = new FrameFields(background, () => this.sync());
    this.gate = new Gate(source, this.frameFields);
    this.thread = new ThreadReporter(background, signal);
    this.gateCheck = new Timer(() => {
      if (this.frameFields.areShown) void this.frameFields.refresh();
      this.sync();
    }, signal);
    onTrusted(window, "keydown", (event) => this.onKeyDown(event), { signal, capture: true });
    signal.addEventListener("abort", () => this.stopWatching());
  }

  private onKeyDown(event: KeyboardEvent): void {
    const command = commandOf(event, this.pageCommands);
    if (!command || !this.settings.enabled || isTyping(event)) return;
    if (command === "keep-selection" && !selectedRange()) return;
    // Otherwise Chromium would also follow the page's access key for that letter.
    event.preventDefault();
    if (command === "keep-selection") void this.keeper.keepSelection();
    else this.background.tell({ type: command });
  }

  configure(settings: Settings): void {
    const hasNewRules = SITE_RULES.some((name) => String(settings[name]) !== String(this.settings[name]));
    this.settings = settings;
    this.marks.configure(settings);
    // A frame's own site may just have been blocked.
    if (hasNewRules || this.refusal() !== null) this.frames.clear();
    this.takeFrameComments();
    if (hasNewRules && this.refusal() === null) this.frames.refresh();
  }

  attend(attended: boolean): void {
    if (attended && !this.attended) {
      this.recorder.presence.renew();
      // The user may be back from changing a key, for which Chromium has no event.
      void this.background.ask({ type: "get-page-commands" }).then((now) => now && (this.pageCommands = now));
    }
    this.attended = attended;
    this.sync();
  }

  /** The page is going, perhaps into the back/forward cache. */
  leave(): void {
    this.hasLeft = true;
    this.attend(false);
    this.recorder.close();
    this.thread.forget();
    this.announced = "";
  }

  comeBack(): void {
    this.hasLeft = false;
  }

  paint(command: PaintCommand): void {
    if (command.type === "paint-private" && !command.marks) this.marks.clearPrivate(command.layer);
    else if (command.revision === this.scan?.revision) this.marks.obey(command, this.scan);
    else return;
    this.recorder.snapshots?.moved();
    this.sync();
  }

  /** Repaints after the text's DOM ranges have changed, as when a PDF has drawn other pages. */
  redraw(): void {
    if (this.scan) this.marks.redraw(this.scan);
    this.recorder.snapshots?.changed();
  }

  /**
   * Reconciles watching, recording and marks with the settings, the focus and the page. Safe to call at any
   * time.
   */
  sync(): void {
    if (this.signal.aborted || !this.background.check()) return;
    const isLookedAt = this.attended && document.visibilityState === "visible";
    const { isRequested } = this.marks;
    this.recorder.useCamera(this.settings.camera);
    if (isLookedAt && (isRequested || this.refusal() === null)) this.startWatching();
    else this.stopWatching();

    const { scan, watch } = this;
    const hasMoved = scan !== undefined && scan.address !== this.source.address();
    if (hasMoved && !this.scanning) watch?.changes.request("soon");
    if (!scan || hasMoved || this.unrecorded() !== null) {
      this.recorder.close();
    } else if (watch) {
      this.recorder.send(scan);
      this.recorder.read(scan);
    } else {
      this.recorder.pause();
    }
    this.gazeDot.turn(this.settings.camera && this.settings.gazeDot && this.recorder.snapshots !== undefined);
    if (this.refusal() !== null && !isRequested) this.marks.clearSpots();
    if (this.refusal() === null) this.reportThread();
    this.announce();
  }

  /**
   * Reports a thread even from a background tab: users often open a link with its thread, and read the link
   * first.
   */
  private reportThread(): void {
    if (this.scanning || !this.thread.applies) return;
    if (this.scan?.address === this.source.address())
      this.thread.send(this.scan, () => this.source.showsSensitiveField());
    else if (!this.hasTriedScan) void this.rescan();
  }

  private takeFrameComments(): void {
    const scan = this.scan && this.frames.addTo(this.scan);
    if (scan && scan !== this.scan) this.marks.follow(scan);
    this.scan = scan;
    this.sync();
  }

  async fallBackOnSelection(): Promise<void> {
    if (this.scan?.hasProse !== false || this.marks.summary.spans.length > 0) return;
    if (this.source.useSelection()) await this.rescan();
  }

  state(): TabState {
    return {
      visit: this.visit.id,
      address: this.scan?.address ?? this.source.address(),
      title: this.scan?.title() ?? "",
      comments: fingerprint(JSON.stringify(this.scan?.comments ?? [])),
      shownComments: [...(this.scan?.commentElements.keys() ?? [])],
      commentsPage: this.scan?.commentsPage,
      revision: this.scan?.revision ?? "",
      unrecorded: this.unrecorded(),
      painted: this.marks.summary.spans.length > 0,
      pdf: this.scan?.pdf,
    };
  }

  private announce(): void {
    if (!this.scan || this.hasLeft) return;
    const state = JSON.stringify(this.state());
    if (state !== this.announced) this.background.tell({ type: "state", state: this.state() });
    this.announced = state;
  }

  private refusal(): Unrecorded | null {
    return this.gate.refusal(this.settings, this.scan);
  }

  unrecorded(): Unrecorded | null {
    return this.gate.unrecorded(this.settings, this.scan, this.visit.id);
  }

  recordThisVisit(): void {
    this.gate.allow(this.visit.id);
    this.sync();
  }

  /**
   * Whether a selection gets the Keep button: only on a recorded or highlighted page. The shortcut and menu
   * need neither.
   */
  private offersKeeping(): boolean {
    const [{ offerKeep, panelOnly }, reason] = [this.settings, this.unrecorded()];
    return offerKeep && !panelOnly && (reason === null || (reason !== "private" && this.marks.isRequested));
  }

  private mayRecord(): boolean {
    if (!this.background.check()) return false;
    if (this.scan?.address === this.source.address() && this.unrecorded() === null) return true;
    this.sync();
    return false;
  }

  private startWatching(): void {
    if (this.watch) return;
    const life = new AbortController();
    const stirred = () => {
      this.gateCheck.ensure(GATE_CHECK_MS);
      this.marks.stirred();
      this.recorder.snapshots?.changed();
    };
    this.watch = {
      life,
      changes: this.source.watch({ rescan: () => void this.rescan(), stirred }, life.signal),
    };
    // The page may have changed while it was not watched.
    if (this.scan) this.watch.changes.request();
    else void this.rescan();
  }

  private stopWatching(): void {
    this.watch?.life.abort();
    this.watch = undefined;
    this.gateCheck.cancel();
  }

  async freshen(): Promise<void> {
    await this.scanning;
    const isCurrent = this.scan?.address === this.source.address() && this.watch?.changes.pending === false;
    if (!isCurrent) await (this.scanning ?? this.rescan());
  }

  private rescan(): Promise<void> {
    if (this.scanning) this.watch?.changes.request();
    this.scanning ??= this.scanOnce().finally(() => {
      this.scanning = undefined;
      this.sync();
    });
    return this.scanning;
  }

  private async scanOnce(): Promise<void> {
    this.hasTriedScan = true;
    const previous = this.scan?.withoutFrames ?? this.scan;
    if (previous?.address !== this.source.address()) this.frames.clear();
    const scan = await this.source.scan(this.signal);
    if (!scan) return;
    // Check frames for sensitive fields before adopting the scan, so that such a page is never reported.
    if (scan.hasProse && this.refusal() === null)
      await this.frameFields.follow(scan.shadowRoots, this.watch?.life.signal);
    if (this.watch && this.refusal() === null) this.frames.follow(scan.shadowRoots, this.watch.life.signal);
    if (scan === previous) return;
    if (this.visit.follow({ address: scan.address, text: scan.article.text })) this.marks.clear();
    this.scan = this.frames.addTo(scan);
    this.marks.follow(this.scan);
  }
}
