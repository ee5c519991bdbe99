/** The summary that each tab shows: asked for by a press, kept in step with the settings and the page. */
import { HostError, toFault } from "../common/host-error";
import type { SummaryState, TabView } from "../common/panel-messages";
import type { Settings } from "../common/settings";
import type { TabState } from "../common/tab-messages";
import type { Span } from "../wire/page";
import type { Pick, Summary } from "../wire/summary";
import { command, reachTab } from "./content-scripts";
import { Emitter } from "./emitter";
import type { HeldPages } from "./held-pages";
import type { Host } from "./host";

/** A page can change, or the host forget it, between the question and the answer. */
const ATTEMPTS = 3;

interface Request {
  state: SummaryState;
  /** Of the page that was summarised. */
  revision?: string;
  /** A summary is being computed. */
  busy: boolean;
  /** Settings that changed meanwhile. Only the latest matter, so a dragged slider builds no queue. */
  next?: Settings;
}

export class Summaries {
  readonly changed = new Emitter<number>();
  private readonly requests = new Map<number, Request>();

  constructor(
    private readonly host: Host,
    private readonly pages: HeldPages,
  ) {
    // A failure is out of date once the host runs again, and trying again is the user's to ask for.
    host.connected.listen(() => {
      for (const [tab, { state }] of this.requests) if (state.status === "failed") this.drop(tab);
    });
  }

  isShown(tab: number): boolean {
    const state = this.requests.get(tab)?.state;
    return state?.status === "ready" && state.summary.picks.length > 0;
  }

  async toggle(tab: number, settings: Settings): Promise<void> {
    if (!settings.enabled || this.requests.get(tab)?.state.status === "loading") return;
    if (this.isShown(tab)) return this.clear(tab);
    const request = this.begin(tab);
    const page = await reachTab(tab).catch(() => undefined);
    if (!page) this.drop(tab);
    // Painted before the background last restarted.
    else if (page.painted) await this.clear(tab);
    else await this.run(tab, request, settings);
  }

  /** Computes every shown summary again, for new settings. */
  refresh(settings: Settings): void {
    for (const [tab, request] of this.requests) {
      if (!settings.enabled) void this.clear(tab);
      else if (request.busy) request.next = settings;
      else if (request.state.status === "ready") void this.run(tab, request, settings);
    }
  }

  async view(tab: number, settings: Settings): Promise<TabView> {
    const page = await command(tab, { type: "get-state" });
    if (page?.painted && settings.enabled && !this.requests.has(tab)) {
      // The background has restarted and lost the list. Only a recorded page may be sent unasked.
      if (page.unrecorded) await this.clear(tab);
      else void this.run(tab, this.begin(tab), settings);
    }
    const summary = this.requests.get(tab)?.state ?? { status: "none" };
    return { page: page ?? null, summary, host: this.host.health };
  }

  async reveal(tab: number, { start, end, text }: Pick): Promise<void> {
    const revision = (await command(tab, { type: "get-state" }))?.revision;
    if (revision !== undefined && revision === this.requests.get(tab)?.revision) {
      return command(tab, { type: "reveal", revision, span: [start, end] });
    }
    // The article has changed since, so the offsets may have too.
    const page = await command(tab, { type: "get-page" });
    const at = page?.text.indexOf(text) ?? -1;
    if (!page || at < 0) return;
    await command(tab, { type: "reveal", revision: page.revision, span: [at, at + text.length] });
  }

  /** After the tab navigated or its page changed. Tabs that we hold nothing of are left in peace. */
  async reconcile(tab: number): Promise<void> {
    if (this.requests.has(tab) || this.pages.has(tab)) {
      const page = await command(tab, { type: "get-state" });
      const request = this.requests.get(tab);
      if (request && !request.busy && !this.stillApplies(tab, request, page)) this.requests.delete(tab);
      this.pages.reconcile(tab, page, this.requests.has(tab));
    }
    this.changed.emit(tab);
  }

  drop(tab: number): void {
    this.requests.delete(tab);
    this.changed.emit(tab);
  }

  private stillApplies(tab: number, request: Request, page: TabState | undefined): boolean {
    // Highlights follow their sentences when the article around them changes.
    return page !== undefined && (this.isShown(tab) ? page.painted : page.revision === request.revision);
  }

  private begin(tab: number): Request {
    const request: Request = { state: { status: "loading" }, busy: true };
    this.requests.set(tab, request);
    this.changed.emit(tab);
    return request;
  }

  private async clear(tab: number): Promise<void> {
    this.requests.delete(tab);
    await command(tab, { type: "clear-summary" });
    await this.reconcile(tab);
  }

  private async run(tab: number, request: Request, settings: Settings): Promise<void> {
    request.busy = true;
    try {
      const summary = await this.summarize(tab, request, settings);
      if (this.requests.get(tab) !== request) return;
      const spans = summary.picks.map(({ start, end }): Span => [start, end]);
      const { revision } = summary;
      await command(
        tab,
        spans.length ? { type: "paint-summary", revision, spans } : { type: "clear-summary" },
      );
      request.state = { status: "ready", summary };
    } catch (error) {
      request.state = { status: "failed", fault: toFault(error) };
      await command(tab, { type: "clear-summary" });
    }
    request.busy = false;
    const { next } = request;
    request.next = undefined;
    if (next && this.requests.get(tab) === request) void this.run(tab, request, next);
    await this.reconcile(tab);
  }

  private async summarize(tab: number, request: Request, settings: Settings): Promise<Summary> {
    const { ratio, unit, kappa, summaryMethod: method } = settings;
    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      const page = await command(tab, { type: "get-state" });
      if (!page) break;
      // Once the user has left the page of the press, the text of the next one is not ours to send.
      const hasMoved = request.revision !== undefined && request.revision !== page.revision && !page.painted;
      if (hasMoved && page.unrecorded) break;
      request.revision = page.revision;
      await this.host.check();
      await this.pages.provide(tab, page, settings);
      try {
        const question = { type: "summarize", tab, ratio, unit, method, kappa: kappa ?? undefined } as const;
        const summary = await this.host.ask<Summary>(question);
        if ((await command(tab, { type: "get-state" }))?.revision === summary.revision) {
          request.revision = summary.revision;
          return summary;
        }
      } catch (error) {
        if (!(error instanceof HostError) || error.code !== "unknown_tab") throw error;
        this.pages.forget(tab);
      }
    }
    throw new Error("The page changed while it was being summarised.");
  }
}
