/**
 * Derives what the page should show from the session. Page scripts can read the `summary` and `spots` layers,
 * so those hold only what a stranger (a user with an empty profile) would get. All other layers are private.
 * A requested private layer is switched on even with no marks, so the page cannot tell whether it has any.
 */
import type { Message, SourceCalls } from "../../messages/calls";
import type { PrivateLayer, PrivateLook, PrivateMark, TabState } from "../../messages/tab";
import { spotDisplayAt } from "../../settings/settings";
import { commenterOf } from "../../ui/reactions";
import type { Span } from "../../wire/page";
import type { Spot, Spots } from "../../wire/salience";
import { isHeldForMarks } from "./held-page";
import { mayListKept } from "./kept";
import { listedSummary, publicLines } from "./listed";
import { changeVisit, type Draft, type LayerName, replyOf, type Session } from "./state";

type Command = Message<SourceCalls>;
/**
 * A layer's wanted paint. `as-is` keeps the old paint, which follows its text, while an answer is pending.
 */
type Wanted<Paint> = (session: Session, page: TabState) => Paint | "nothing" | "as-is";

interface Layer {
  wanted: Wanted<Command>;
  clearing(revision: string): Command;
  /** Whether paint may be left from before the background last restarted. */
  mayBeLeft: (session: Session) => boolean;
}

interface Stretch {
  start: number;
  end: number;
}

const spanOf = ({ start, end }: Stretch): Span => [start, end];
const markOf = (stretch: Stretch, look: PrivateLook): PrivateMark => ({ span: spanOf(stretch), look });
const isAmong = (others: readonly Stretch[], { start, end }: Stretch) =>
  others.some((other) => other.start === start && other.end === end);
const showsSummary = ({ page }: Session) => page?.painted === true;
const holdsPage = ({ held }: Session) => held !== undefined;

/** The user's own summary, once it is the answer to the latest press or rating. */
const wantedSummary = (session: Session, { revision }: TabState) => {
  const { wishes, answers, evidence } = session.visit;
  if (!wishes.pressed) return "nothing";
  const asked = answers.summary?.question;
  if (asked?.revision !== revision || asked.evidence !== evidence) return "as-is";
  return listedSummary(session) ?? "nothing";
};

const wantedSpots: Wanted<Spots> = (session, { revision, address }) => {
  const { visit, settings } = session;
  const display = spotDisplayAt(address, settings);
  if (display === "off" || (!visit.wishes.spots && (display === "request" || !isHeldForMarks(session))))
    return "nothing";
  const reply = replyOf(visit.answers.spots);
  return reply?.revision === revision ? reply : "as-is";
};

/**
 * The spots as the page's own comments give them. They are in reading order, since ordering by strength would
 * reveal the other sources.
 */
function publicSpots({ passages: spots, sources }: Spots): Spot[] {
  return spots
    .filter((spot) => spot.marked && spot.public)
    .map((spot) => {
      const reactions = spot.reactions.filter(({ source }) => sources[source]?.kind === "page");
      return { ...spot, reactions, readers: new Set(reactions.map(commenterOf)).size, score: 0 };
    })
    .sort((one, other) => one.start - other.start);
}

function privateLayer(
  layer: PrivateLayer,
  mayBeLeft: Layer["mayBeLeft"],
  marksOf: Wanted<PrivateMark[]>,
): Layer {
  return {
    wanted(session, page) {
      const marks = marksOf(session, page);
      return typeof marks === "string"
        ? marks
        : { type: "paint-private", revision: page.revision, layer, marks };
    },
    clearing: (revision) => ({ type: "paint-private", revision, layer }),
    mayBeLeft,
  };
}

const LAYERS: Record<LayerName, Layer> = {
  summary: {
    wanted(session, page) {
      const own = wantedSummary(session, page);
      if (typeof own === "string") return own;
      const lines = publicLines(session);
      if (lines.length === 0) return "nothing";
      const liked = own.summary.picks.filter((pick) => pick.liked);
      const notes = lines.map((line) => {
        const pick = line.contextOf ?? line;
        return { pick: pick.start, liked: isAmong(liked, pick), supporting: !line.pick };
      });
      const { skim } = session.visit.wishes;
      return { type: "paint-summary", revision: page.revision, spans: lines.map(spanOf), notes, skim };
    },
    clearing: () => ({ type: "clear-summary" }),
    mayBeLeft: showsSummary,
  },

  spots: {
    wanted(session, page) {
      const reply = wantedSpots(session, page);
      if (typeof reply === "string") return reply;
      const [spots, asked] = [publicSpots(reply), session.visit.wishes.spots];
      const margin = { spots, sources: reply.sources.filter(({ kind }) => kind === "page") };
      const tinted = spotDisplayAt(page.address, session.settings) === "marks" ? [] : spots;
      return { type: "paint-spots", revision: page.revision, spots: tinted, margin, asked };
    },
    clearing: (revision) => ({ type: "paint-spots", revision, spots: [] }),
    mayBeLeft: holdsPage,
  },

  /** Where the user's summary differs from a stranger's, and what they have unfolded. */
  picks: privateLayer("picks", showsSummary, (session, page) => {
    const own = wantedSummary(session, page);
    if (typeof own === "string") return own;
    const strangers = publicLines(session);
    if (strangers.length === 0) return "nothing";
    const lines = own.sections.flatMap(({ lines }) => lines);
    const added = lines.filter((line) => (line.pick ?? line.contextOf) && !isAmong(strangers, line));
    // With a topic, any public pick missing from the user's summary is faded like a removed one.
    const isGone = (line: Stretch) =>
      own.summary.focus_found === true || isAmong(own.summary.removed ?? [], line);
    const removed = strangers.filter((line) => isGone(line.contextOf ?? line) && !isAmong(lines, line));
    return [
      ...added.map((line) => markOf(line, line.pick && !line.isExtra ? "pick" : "supporting")),
      ...removed.map((pick) => markOf(pick, "removed")),
    ];
  }),

  /** Spots that only a thread on another site, or pasted feedback, is about. */
  outside: privateLayer("outside", holdsPage, (session, page) => {
    const reply = session.visit.wishes.spots ? wantedSpots(session, page) : "nothing";
    if (typeof reply === "string") return reply;
    return reply.passages
      .filter((each) => each.marked && !each.public)
      .map((each) => markOf(each, "discussed"));
  }),

  answer: privateLayer(
    "answer",
    ({ watchers }) => watchers > 0,
    ({ visit: { wishes, answers } }, { revision }) => {
      const reply = replyOf(answers.answer);
      if (!reply) return "nothing";
      if (reply.revision !== revision) return "as-is";
      const { lines = [], best } = reply.candidates[wishes.candidate ?? -1] ?? {};
      return lines.map((line, at) => markOf(line, at === best ? "answer" : "around-answer"));
    },
  ),

  /**
   * Marks what the panel's open drawer lists. It needs a press, after which the canvas is there for every
   * user, so that its presence reveals nothing.
   */
  recalled: privateLayer(
    "recalled",
    (session) => session.watchers > 0 && showsSummary(session),
    ({ visit: { wishes, answers }, watchers }, { revision }) => {
      if (!wishes.pressed || !wishes.drawer || watchers === 0) return "nothing";
      const reply = wishes.drawer === "changed" ? replyOf(answers.memory) : replyOf(answers.related);
      if (!reply) return "nothing";
      if (reply.revision !== revision) return "as-is";
      return (reply.type === "memory" ? reply.new_passages : reply.items).map((each) =>
        markOf(each, "recalled"),
      );
    },
  ),

  kept: privateLayer("kept", holdsPage, (session, { revision, pdf }) => {
    const { wishes, answers } = session.visit;
    const isAsked = wishes.pressed || wishes.kept;
    if (!mayListKept(session) || !(isAsked || session.settings.showKept || pdf)) return "nothing";
    const kept = replyOf(answers.kept);
    if (kept?.revision !== revision) return "as-is";
    const marks = kept.passages.flatMap(({ span }): PrivateMark[] => (span ? [{ span, look: "kept" }] : []));
    return isAsked || marks.length > 0 ? marks : "nothing";
  }),
};

/** Sends a command for each layer whose wanted paint differs from what the source was last sent. */
export function paintWhatIsWanted(draft: Draft): void {
  const { page, settings } = draft;
  if (!page) return;
  for (const [name, layer] of Object.entries(LAYERS) as [LayerName, Layer][]) {
    const wanted = settings.enabled && !settings.panelOnly ? layer.wanted(draft, page) : "nothing";
    if (wanted === "as-is") continue;
    const [before, now] = [draft.visit.painted[name], wanted === "nothing" ? "" : JSON.stringify(wanted)];
    if (now === before || (before === undefined && !now && !layer.mayBeLeft(draft))) continue;
    changeVisit(draft, { painted: { ...draft.visit.painted, [name]: now } });
    const command = wanted === "nothing" ? layer.clearing(page.revision) : wanted;
    draft.effects.push({ type: "command", command });
  }
}
