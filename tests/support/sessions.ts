/** A session between a make-believe tab and host, whose answers come when the test lets them. */
import {
  type Effect,
  type Event,
  type KeepingEffect,
  newSession,
  type Question,
} from "../../extension/background/session/state";
import { transition } from "../../extension/background/session/transition";
import { placeKept } from "../../extension/background/session/kept";
import { viewOf } from "../../extension/background/session/view";
import { quotesOf } from "../../extension/background/session/steady";
import { picksOf } from "../../extension/messages/outline";
import { isHeld } from "../../extension/background/session/held-page";
import type {
  KeepOutcome,
  PageReport,
  PrivateLayer,
  Quote,
  TabState,
  Unrecorded,
} from "../../extension/messages/tab";
import { DEFAULT_SETTINGS, type Settings } from "../../extension/settings/settings";
import type { Keep } from "../../extension/wire/library";
import type { Memory } from "../../extension/wire/memory";
import type { Span } from "../../extension/wire/page";
import type { Summary } from "../../extension/wire/summary";
import { answerOf, relatedTo, stretchesOf, summaryOf } from "./host-replies";

export interface FakePage {
  visit: string;
  sentences: string[];
  comments: string;
  unrecorded: Unrecorded | null;
  painted: string[];
  /** The text under the marks of each private layer that is on. */
  drawn: Partial<Record<PrivateLayer, string[]>>;
}

export function pageOf(visit: string, unrecorded: Unrecorded | null = null, count = 20): FakePage {
  const sentences = Array.from({ length: count }, (_, index) => `Sentence ${index} of ${visit}.`);
  return { visit, sentences, comments: "", unrecorded, painted: [], drawn: {} };
}

const textOf = (page: FakePage) => page.sentences.join(" ");

export class World {
  session = newSession(1, { ...DEFAULT_SETTINGS, enabled: true });
  page = pageOf("first");
  /** What the host has stored. */
  readonly library: Omit<Keep, "id">[] = [];
  readonly outcomes = new Map<number, KeepOutcome>();
  tickets = 0;
  /** The user's picks are three of those that a stranger has folded. */
  hasHistory = false;
  isDiskFull = false;
  /** The numbers of the sentences that the user skipped, and of those that are new. */
  skipped: number[] = [];
  added: number[] = [];
  /** What was kept on other pages. All of it bears on the last sentence. */
  elsewhere: string[] = [];
  /** The host sends news of its page only once it was asked for it. */
  private isFollowed = false;
  /** Every effect so far. */
  readonly effects: Effect[] = [];
  /** What is on its way to the session. */
  readonly pending: (() => void)[] = [];
  /** The text that the host holds. */
  hostPage: PageReport | undefined;

  get view() {
    return viewOf(this.session, {});
  }

  get listed(): string[] {
    const { summary } = this.view;
    return summary.status === "ready" ? picksOf(summary.sections).map(({ text }) => text) : [];
  }

  questions(topic = "summary"): Question[] {
    return this.effects.flatMap((each) =>
      each.type === "ask" && each.question.topic === topic ? [each.question] : [],
    );
  }

  send(event: Event): this {
    const [session, effects] = transition(deepFreeze(this.session), event, 0);
    this.session = session;
    this.effects.push(...effects);
    for (const effect of effects) this.carryOut(effect);
    return this;
  }

  /** Lets everything arrive. */
  settle(): this {
    for (let steps = 0; this.pending.length > 0; steps++) {
      if (steps > 200) throw new Error("The session never comes to rest.");
      this.pending.shift()?.();
    }
    return this;
  }

  show(page: FakePage): this {
    this.page = page;
    if (!page.unrecorded) this.send({ type: "report", report: this.report(), mayRecord: true });
    return this.announce();
  }

  announce(): this {
    return this.send({ type: "page", page: this.state() });
  }

  /** The user reads on, and the host says what is now skipped. */
  skip(...sentences: number[]): this {
    this.skipped = sentences;
    return this.isFollowed && this.hostPage
      ? this.send({ type: "memory", memory: this.memory(this.hostPage) })
      : this;
  }

  keep(text: string): this {
    return this.send({ type: "keep", ticket: ++this.tickets, quote: { text, start: 0 } });
  }

  configure(changes: Partial<Settings>): this {
    return this.send({ type: "settings", settings: { ...this.session.settings, ...changes } });
  }

  private state(): TabState {
    const { visit, comments, unrecorded, painted } = this.page;
    const address = `https://example.org/${visit}`;
    return {
      visit,
      revision: textOf(this.page),
      address,
      title: visit,
      comments,
      unrecorded,
      painted: painted.length > 0,
    };
  }

  private memory({ revision, text }: PageReport): Memory {
    const at = (numbers: number[]) => stretchesOf(text).filter((_, number) => numbers.includes(number));
    const passed = at(this.skipped).map(({ start, end }) => ({ start, end, state: "skipped" as const }));
    return { type: "memory", tab: 1, revision, passed_over: passed, new_passages: at(this.added) };
  }

  private report(): PageReport {
    const { revision, address: url, title, unrecorded } = this.state();
    return {
      type: "page",
      revision,
      url,
      title,
      lang: "en",
      text: revision,
      blocks: [],
      comments: [],
      record: !unrecorded,
    };
  }

  private carryOut(effect: Effect): void {
    const later = (action: () => unknown) => this.pending.push(action);
    if (effect.type === "probe") later(() => this.send({ ...effect, type: "page", page: this.state() }));
    if (effect.type === "reach") later(() => this.send({ ...effect, type: "reached", page: this.state() }));
    if (effect.type === "ask") later(() => this.answer(effect.question));
    if (effect.type === "tell" && effect.message.type === "page") this.hostPage = effect.message;
    if (effect.type === "tell" && effect.message.type === "close") this.hostPage = undefined;
    if (effect.type === "tell" && /^(page|close)$/.test(effect.message.type)) this.isFollowed = false;
    if (effect.type === "finish-keeping") this.outcomes.set(effect.ticket, effect.outcome);
    else if ("ticket" in effect) later(() => this.carryOutKeeping(effect));
    if (effect.type !== "command") return;
    const [{ command }, text] = [effect, textOf(this.page)];
    if (command.type === "paint-private" && !command.marks) delete this.page.drawn[command.layer];
    if ("revision" in command && command.revision !== text) return;
    if (command.type === "paint-private" && command.marks)
      this.page.drawn[command.layer] = command.marks.map(({ span }) => text.slice(...span));
    if (command.type === "paint-summary")
      this.page.painted = command.spans.map((span) => text.slice(...span));
    if (command.type === "clear-summary") this.page.painted = [];
    if (command.type.endsWith("summary")) later(() => this.announce());
  }

  private find({ text }: Quote): Span | null {
    const at = textOf(this.page).indexOf(text);
    return at < 0 ? null : [at, at + text.length];
  }

  private carryOutKeeping(effect: KeepingEffect): void {
    const { ticket } = effect;
    if (effect.type === "quote") {
      const span = this.find(effect.quote);
      const quote = span && { text: effect.quote.text, start: span[0], before: "", after: "" };
      const verdicts = { mayRecord: true, isPrivate: this.page.unrecorded === "private" };
      const quoted = { page: this.state(), lang: "en", quote };
      this.send({ type: "quoted", ticket, heard: effect.heard, quoted, ...verdicts });
    } else if (effect.type === "provide") {
      this.send({ type: "supplied", page: this.report(), mayRecord: true }).send({
        type: "provided",
        ticket,
      });
    } else if (effect.type === "store" && this.isDiskFull) {
      this.send({ type: "stored", ticket, outcome: { refusal: "The disk is full." } });
    } else if (effect.type === "store") {
      const outcome = { uuid: String(this.library.push(effect.request)) };
      this.send({ type: "library-changed" }).send({ type: "stored", ticket, outcome });
    }
  }

  private answer(question: Question): unknown {
    if (question.topic === "kept") {
      const kept = this.library
        .filter(({ url }) => url === this.state().address)
        .map((each, at) => ({ ...each, uuid: String(at), note: "", kept: 0, link: "" }));
      const value = {
        revision: textOf(this.page),
        passages: placeKept(
          kept,
          kept.map((each) => this.find(each)),
        ),
      };
      return this.send({ type: "answer", question, outcome: { value } });
    }
    if (!isHeld(this.session)) this.send({ type: "supplied", page: this.report(), mayRecord: true });
    if (!this.hostPage) {
      return this.send({
        type: "answer",
        question,
        outcome: { fault: { code: "unknown_tab", message: "" } },
      });
    }
    const { revision, text } = this.hostPage;
    if (question.topic === "memory") {
      this.isFollowed = true;
      return this.send({ type: "answer", question, outcome: { value: this.memory(this.hostPage) } });
    }
    if (question.topic === "related") {
      const value = relatedTo(text, revision, this.elsewhere);
      return this.send({ type: "answer", question, outcome: { value } });
    }
    if (question.request.type === "ask") {
      const asked = question.request.text;
      const value = asked.endsWith("?")
        ? answerOf(text.split(/(?<=\.) /), revision, asked)
        : ({ type: "topic", id: 0 } as const);
      return this.send({ type: "answer", question, outcome: { value } });
    }
    const partial = "quick" in question.request && this.page.comments.startsWith("many");
    const said = { source: 0, comment: "c", author: "", is_author: false, text: "Not so.", others: 0 };
    const worth_reading = !partial && this.page.comments.includes("good") ? [said] : undefined;
    const strangers = summaryOf(text.split(/(?<=\.) /), revision);
    const own = strangers.picks.map((pick, at, all) => ({ ...pick, folded: at < all.length - 3 }));
    const value = {
      summary: this.hasHistory ? { ...strangers, picks: own } : strangers,
      spots: { type: "passages", id: 0, revision, passages: [], sources: [], partial, worth_reading },
    }[question.topic as "summary" | "spots"];
    const { keep } = question;
    const found = keep && quotesOf(keep).map((quote) => this.find(quote));
    return this.send({ type: "answer", question, outcome: { value: value as Summary }, found });
  }
}

/** So that a transition which changed its input would throw. */
function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  }
  return value;
}
