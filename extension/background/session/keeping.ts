/**
 * Keeping a passage, in three steps: the source finds it, the host is sent the page if it may learn from it,
 * and the host stores the passage.
 */
import { type KeepOutcome, pageOf } from "../../messages/tab";
import { MAX_KEPT_CHARS } from "../../wire/limits";
import { isHeld } from "./held-page";
import { namesOf } from "./kept";
import { changeWishes, type Draft, type Event, isRecorded, type Keeping } from "./state";

type EventOf<Type> = Extract<Event, { type: Type }>;

export function beginKeeping(draft: Draft, { ticket, quote }: EventOf<"keep">): void {
  const { visit, asking, heard } = draft;
  const isUnprompted =
    !visit.wishes.pressed && !visit.answers.summary && !asking.summary && !visit.answers.answer;
  draft.keeping = [...draft.keeping, { ticket, visit: visit.id, isUnprompted }];
  draft.effects.push({ type: "quote", ticket, quote, heard });
}

export function takeQuote(draft: Draft, { ticket, quoted, mayRecord, isPrivate }: EventOf<"quoted">): void {
  const refuse = (refusal: string) => finishKeeping(draft, ticket, { refusal });
  if (!draft.settings.enabled) return refuse("Dwellmark is off.");
  if (isPrivate) return refuse("Nothing is kept in a private window.");
  if (!quoted?.quote) return refuse("That passage is no longer on the page.");
  const { page, quote, lang } = quoted;
  if (quote.text.length > MAX_KEPT_CHARS)
    return refuse(`A kept passage can have up to ${MAX_KEPT_CHARS.toLocaleString("en")} characters.`);

  const request = {
    type: "keep",
    ...namesOf(page),
    ...quote,
    lang,
    page: pageOf(page, quote.start),
  } as const;
  const mayTeach = mayRecord && page.unrecorded === null;
  const found = { request, lessonRevision: mayTeach ? page.revision : undefined };
  draft.keeping = draft.keeping.map((each) =>
    each.ticket === ticket ? { ...each, visit: page.visit, found } : each,
  );
  if (mayTeach && !isHeld(draft)) draft.effects.push({ type: "provide", ticket, revision: page.revision });
  else store(draft, ticket);
}

/** Stores a passage that the source has found, even if its page has gone. Only the lesson needs the page. */
export function store(draft: Draft, ticket: number): void {
  const { found, isUnprompted = false } = keepingOf(draft, ticket) ?? {};
  if (!found) return;
  if (!draft.settings.enabled) return finishKeeping(draft, ticket, { refusal: "Dwellmark is off." });
  const { tab, held } = draft;
  const teaches = isRecorded(draft) && held?.record && held.revision === found.lessonRevision;
  const lesson = teaches ? { tab, revision: held.revision, unprompted: isUnprompted } : undefined;
  draft.effects.push({ type: "store", ticket, request: { ...found.request, lesson } });
}

export function finishKeeping(draft: Draft, ticket: number, outcome: KeepOutcome): void {
  const keeping = keepingOf(draft, ticket);
  if (!keeping) return;
  draft.keeping = draft.keeping.filter((each) => each !== keeping);
  if ("uuid" in outcome && keeping.visit === draft.visit.id) changeWishes(draft, { kept: true });
  draft.effects.push({ type: "finish-keeping", ticket, outcome });
}

function keepingOf({ keeping }: Draft, ticket: number): Keeping | undefined {
  return keeping.find((each) => each.ticket === ticket);
}
