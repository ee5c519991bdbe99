/** What the profile page shows, and what its controls ask of the host. */
import { toFault } from "../../messages/fault";
import { askHost, checkHost } from "../../messages/host-client";
import { confirmForgetting, forget } from "../../ui/forgetting";
import { inTurn, run, say } from "../../ui/tasks";
import type { LibraryState, Trials } from "../../wire/library";
import type { Overview, ProfileShown, Target, WordFound, WordReport } from "../../wire/profile";

export interface Shown {
  overview?: Overview;
  trials?: Trials;
  /** Why there is no overview. */
  fault?: string;
  /** The open word card. */
  word?: WordReport;
  query: string;
}

let shown: Shown = { query: "" };
let draw: (shown: Shown) => void;
let isRefreshQueued = false;

/** `listener` must draw before it returns, since focus is moved right afterwards. */
export function onShown(listener: typeof draw): void {
  draw = listener;
  draw(shown);
}

export function show(changes: Partial<Shown>): void {
  draw((shown = { ...shown, ...changes }));
}

/** Focuses the first of these that the page has. */
function focus(...ids: string[]): void {
  ids
    .map((id) => document.getElementById(id))
    .find(Boolean)
    ?.focus();
}

const lookUp = async (word: string, lang: string) =>
  (await askHost<WordFound>({ type: "find_word", word, lang })).report;

/** If this removes the element that has the focus, `fallback` or else the title gets it. */
async function load(fallback = "title", lang = shown.overview?.lang): Promise<void> {
  const [focused, open] = [document.activeElement, shown.word];
  try {
    const [{ overview }, library] = await Promise.all([
      askHost<ProfileShown>({ type: "get_profile", lang }),
      askHost<LibraryState>({ type: "get_library_state" }),
    ]);
    const word = open && (await lookUp(open.word, open.lang));
    const isForgotten = !overview.pages || (open?.known && !word?.known);
    // The card may have been closed meanwhile.
    const card = isForgotten ? { word: undefined, query: "" } : { word: shown.word && word };
    show({ overview, trials: library.trials, fault: undefined, ...card });
  } catch (error) {
    showFault(toFault(error).message);
  }
  if (!focused?.isConnected || (fallback !== "title" && focused === document.body)) focus(fallback, "title");
}

/** Nothing stays on show, since any of it could be forgotten without our hearing of it. */
export function showFault(fault: string): void {
  show({ fault, overview: undefined, trials: undefined, word: undefined, query: "" });
}

/** For a change made elsewhere. Several in a row are answered by one load. */
export function refresh(): void {
  if (isRefreshQueued) return;
  isRefreshQueued = true;
  inTurn(() => {
    isRefreshQueued = false;
    return load();
  });
}

export function retry(): void {
  run(() => checkHost().then(() => load()));
}

export function chooseLanguage(lang: string): void {
  run(() => load("title", lang));
}

export function openWord(word: string, lang: string, query = ""): void {
  run(async () => {
    show({ word: await lookUp(word, lang), query });
    focus("word-title");
  });
}

export function closeWord(): void {
  show({ word: undefined, query: "" });
  focus("query");
}

export function mute(word: string, lang: string, muted: boolean): void {
  run(async () => {
    await askHost({ type: "mute", word, lang, muted });
    await load("muted-title");
    return `${muted ? "Muted" : "Unmuted"} “${word}”.`;
  });
}

export function setFading(days: number): void {
  run(async () => {
    // Loaded after a failure too, which puts the choice back.
    await askHost({ type: "set_fading", half_life_days: days }).finally(load);
    return "Fading is saved.";
  });
}

/** Asks first: "Forget `name`?", and then the `detail`. */
export async function askToForget(target: Target, name: string, detail: string): Promise<void> {
  const agreed = await confirmForgetting(target, name, detail);
  if (!agreed) return;
  run(async () => {
    say("Forgetting…");
    const outcome = await forget(agreed, name);
    await load("word-title");
    return outcome;
  });
}
