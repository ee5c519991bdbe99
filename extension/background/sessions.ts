/** Holds each tab's session, carries out its effects, and pushes its view to the panels that show it. */
import { HostError, type Outcome, toFault } from "../messages/fault";
import type { KeepOutcome, Quote, Rating, TabState } from "../messages/tab";
import type { KeptOnPage, TabView } from "../messages/view";
import type { Settings } from "../settings/settings";
import type { KeptList } from "../wire/library";
import { Emitter } from "./emitter";
import { mayRecord, type WithSettings } from "./gates";
import type { Host } from "./host/host";
import { findKept, findPicks, findQuote } from "./locating";
import { openReaderIfPdf } from "./pdf-tabs";
import { isHeld } from "./session/held-page";
import { type Effect, type Event, isPainted, newSession, type Question, replyOf } from "./session/state";
import type { KeepingEffect, Reply, Session } from "./session/state";
import { transition } from "./session/transition";
import { viewOf } from "./session/view";
import { command, reachTab } from "./sources";
import { showNews } from "./toolbar";

const GONE = "That passage is no longer on the page.";
/** The longer time-out for requests about a PDF, which may be a whole book. */
const BOOK_TIMEOUT_MS = 180_000;

/**
 * Whether two tabs may show the same page, and so share ratings. It is a cheap filter: only the host can
 * tell.
 */
function mayShareRatings(one: TabState, other: TabState): boolean {
  const names = ({ address, title, pdf }: TabState) => [address, title, pdf?.status === "ready" && pdf.file];
  const areRecorded = one.unrecorded === null && other.unrecorded === null;
  return areRecorded && names(one).some((name, at) => name && name === names(other)[at]);
}

export class Sessions {
  /** Fires with a tab's id when the view that a panel shows of it may have changed. */
  readonly changed = new Emitter<number>();
  /** A summary has just been painted in some tab. */
  readonly highlighted = new Emitter();
  private readonly sessions = new Map<number, Session>();
  /** Aborting one stops the host's work on that question. */
  private readonly asking = new Map<Question, AbortController>();
  /** Who waits for the outcome of keeping a passage, by ticket. */
  private readonly keepers = new Map<number, (outcome: KeepOutcome) => void>();
  private lastTicket = 0;
  /** The session of a closed tab lasts until the passages that it is keeping are stored. */
  private readonly closed = new Set<number>();

  constructor(
    private readonly host: Host,
    private readonly withSettings: WithSettings,
  ) {
    host.connected.listen(() => this.tellAll({ type: "host-ready" }));
    host.disconnected.listen(() => this.tellAll({ type: "host-lost", isDown: Boolean(host.health.fault) }));
    host.messages.listen((message) => {
      if (message.type === "profile_changed") this.tellAll({ type: "profile-changed" });
      if (message.type === "library_changed") this.tellAll({ type: "library-changed" });
      if (message.type === "memory") this.tell(message.tab, { type: "memory", memory: message });
      if (message.type !== "error" || message.tab === undefined) return;
      const { tab, code } = message;
      if (code === "unknown_tab") this.tell(tab, { type: "not-held" });
      if (code === "too_large")
        this.tell(tab, { type: "not-held", refusal: { code, message: message.message } });
    });
  }

  /** Begins the tab's session, unless it has one. */
  open(tab: number, settings: Settings): this {
    if (!this.sessions.has(tab)) {
      this.sessions.set(tab, newSession(tab, settings, Boolean(this.host.health.fault)));
    }
    return this;
  }

  close(tab: number): void {
    if (this.sessions.has(tab)) this.closed.add(tab);
    this.tell(tab, { type: "closed" });
  }

  /** Dispatches an event to the tab's session and carries out the effects. Does nothing without a session. */
  tell(tab: number, event: Event): void {
    const before = this.sessions.get(tab);
    if (!before) return;
    const [session, effects] = transition(before, event, Date.now());
    this.sessions.set(tab, session);
    for (const effect of effects) void this.carryOut(tab, effect);
    if (session.watchers > 0) this.changed.emit(tab);
    if (isPainted(session) && !isPainted(before)) this.highlighted.emit();
    if (session.keeping.length === 0 && this.closed.delete(tab)) this.sessions.delete(tab);
  }

  tellAll(event: Event): void {
    for (const tab of [...this.sessions.keys()]) this.tell(tab, event);
  }

  view(tab: number): TabView | undefined {
    const session = this.sessions.get(tab);
    return session && viewOf(session, this.host.health);
  }

  isPainted(tab: number): boolean {
    const session = this.sessions.get(tab);
    return session !== undefined && isPainted(session);
  }

  /** Has the source report its page, if the host lacks it. */
  async askResend(tab: number): Promise<void> {
    if (!this.sessions.get(tab)?.held) await command(tab, { type: "resend" });
  }

  /** Asks the source for its current state, and updates the session with it. */
  private async refresh(tab: number): Promise<void> {
    await this.carryOut(tab, { type: "probe", heard: this.sessions.get(tab)?.heard ?? 0 });
  }

  /** Keeps a passage and resolves to the outcome. The tab must have a session. */
  keep(tab: number, quote: Quote): Promise<KeepOutcome> {
    const ticket = ++this.lastTicket;
    return new Promise((resolve) => {
      this.keepers.set(ticket, resolve);
      this.tell(tab, { type: "keep", ticket, quote });
    });
  }

  async rate(tab: number, quote: Quote, rating: Rating): Promise<void> {
    // Refresh first: if the page is no longer recorded but still held as such, its rating would be stored.
    await this.refresh(tab);
    const place = await findQuote(tab, quote);
    if (!place || !(await this.provide(tab, place.revision))) throw new Error(GONE);
    const [start, end] = place.span;
    await this.host.ask({ type: "rate", tab, revision: place.revision, start, end, rating });
    this.tell(tab, { type: "rated" });
    const rated = this.sessions.get(tab)?.page;
    for (const [other, { page }] of [...this.sessions])
      if (other !== tab && rated && page && mayShareRatings(rated, page)) this.tell(other, { type: "rated" });
  }

  /** A source may rate only what was painted in its own tab. */
  async rateHighlight(tab: number, start: number, rating: Rating): Promise<void> {
    const { wishes, answers } = this.sessions.get(tab)?.visit ?? {};
    const { public_picks: picks = [] } = replyOf(answers?.summary) ?? {};
    const quote = picks.find((each) => each.start === start);
    if (!wishes?.pressed || !quote) throw new Error(GONE);
    await this.rate(tab, quote, rating);
  }

  private async carryOut(tab: number, effect: Effect): Promise<unknown> {
    // Queue a reply behind the settings load, like the source's reports, so that it cannot overtake them.
    const inTurn = (event: Event) => this.withSettings(() => this.tell(tab, event));
    switch (effect.type) {
      case "command":
        return command(tab, effect.command);
      case "tell": {
        const { held } = this.sessions.get(tab) ?? {};
        const isStillHeld = () => this.sessions.get(tab)?.held?.revision === held?.revision;
        // What cannot be delivered is dropped: the page is asked for again once there is a host.
        return this.host
          .tell(effect.message)
          .catch(() => isStillHeld() && this.tell(tab, { type: "not-held" }));
      }
      case "ask":
        return this.ask(tab, effect.question);
      case "cancel":
        return this.asking.get(effect.question)?.abort();
      case "probe":
        return inTurn({
          type: "page",
          page: (await command(tab, { type: "get-state" })) ?? null,
          heard: effect.heard,
        });
      case "reach": {
        const page = await reachTab(tab).catch(() => null);
        // No source answered, so try the PDF reader. It sends its own press once it has the text.
        if (!page) await openReaderIfPdf(tab).catch(() => undefined);
        return inTurn({ type: "reached", press: effect.press, page });
      }
      case "ask-resend":
        // No use in sending a whole page while the host is down.
        return this.host.ask({ type: "ping" }).then(
          () => this.askResend(tab),
          () => undefined,
        );
      case "reveal-quote": {
        const place = await findQuote(tab, effect.quote);
        return place && command(tab, { type: "reveal", ...place, mark: effect.mark });
      }
      case "announce":
        return showNews(tab, effect.news);
      default:
        return this.carryOutKeeping(tab, effect);
    }
  }

  private async carryOutKeeping(tab: number, effect: KeepingEffect): Promise<void> {
    const { ticket } = effect;
    switch (effect.type) {
      case "quote": {
        const [quoted, details] = await Promise.all([
          command(tab, { type: "quote", quote: effect.quote }),
          chrome.tabs.get(tab).catch(() => undefined), // it may have closed
        ]);
        return this.withSettings((settings) => {
          const verdicts = {
            mayRecord: mayRecord(details, [quoted?.page.address], settings),
            isPrivate: details?.incognito ?? quoted?.page.unrecorded === "private",
          };
          this.tell(tab, { type: "quoted", ticket, heard: effect.heard, quoted, ...verdicts });
        });
      }
      case "provide":
        // Ignore a failure here: if the host is down, the `store` step reports that.
        await this.provide(tab, effect.revision).catch(() => false);
        return this.tell(tab, { type: "provided", ticket });
      case "store": {
        const outcome = await this.host
          .check()
          .then(() => this.host.ask<KeptList>(effect.request))
          .then(
            ({ passages }) => ({ uuid: passages[0]?.uuid ?? "" }),
            (error) => ({ refusal: toFault(error).message }),
          );
        return this.tell(tab, { type: "stored", ticket, outcome });
      }
      case "finish-keeping":
        this.keepers.get(ticket)?.(effect.outcome);
        this.keepers.delete(ticket);
    }
  }

  private async ask(tab: number, question: Question): Promise<void> {
    const { revision, keep } = question;
    const wanted = new AbortController();
    this.asking.set(question, wanted);
    const finding = keep && findPicks(tab, revision, keep);
    let outcome: Outcome<Reply>;
    try {
      outcome = { value: await this.answerTo(tab, question, wanted.signal) };
    } catch (error) {
      outcome = { fault: toFault(error) };
    }
    this.asking.delete(question);
    this.tell(tab, { type: "answer", question, outcome, found: await finding });
  }

  private async answerTo(tab: number, { topic, request, revision }: Question, signal: AbortSignal) {
    if (topic === "kept") return findKept(tab, revision, await this.host.ask<KeptList>(request));
    // With the page already there nothing is awaited, so a press reaches the host before the panel opens.
    if (!this.holds(tab, revision) && !(await this.provide(tab, revision))) {
      throw new HostError({ code: "cancelled", message: "The page has changed." });
    }
    const timeoutMs = this.sessions.get(tab)?.page?.pdf && BOOK_TIMEOUT_MS;
    return this.host.ask<Exclude<Reply, KeptOnPage>>(request, { signal, timeoutMs });
  }

  private holds(tab: number, revision: string): boolean {
    const session = this.sessions.get(tab);
    return session?.page?.revision === revision && isHeld(session);
  }

  /** Makes sure that the host holds this revision of the page. False if it is gone, or may not be sent. */
  private async provide(tab: number, revision: string): Promise<boolean> {
    if (this.holds(tab, revision)) return true;
    // The user may have just mended the host, so it is tried at once.
    const [page, details] = await Promise.all([
      command(tab, { type: "get-page" }),
      chrome.tabs.get(tab),
      this.host.check(),
    ]);
    await this.withSettings((settings) => {
      if (page)
        this.tell(tab, { type: "supplied", page, mayRecord: mayRecord(details, [page.url], settings) });
    });
    return this.holds(tab, revision);
  }
}
