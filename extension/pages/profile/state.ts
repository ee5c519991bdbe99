/** What the profile page shows, and what its controls ask of the host. */
import { signal } from "@preact/signals";

import { HostError, toFault } from "../../messages/fault";
import { askHost } from "../../messages/host-client";
import { confirmForgetting, forget } from "../../ui/forgetting";
import { drawn, focusFirst } from "../../ui/page";
import { checkHostNow, host } from "../../ui/state/host";
import { inTurn, run, say } from "../../ui/tasks";
import type { LibraryState, Trials } from "../../wire/library";
import type { Overview, ProfileShown, Target, WordFound, WordReport } from "../../wire/profile";

/** Empty until it is loaded. `fault` says why there is no overview. */
export const profile = signal<{ overview?: Overview; trials?: Trials; fault?: string }>({});
/** The word whose card is open. */
export const openedWord = signal<WordReport>();
export const query = signal("");

let isRefreshQueued = false;

function showWord(word?: WordReport, typed = ""): void {
  openedWord.value = word;
  query.value = typed;
}

const lookUp = async (word: string, lang: string) =>
  (await askHost<WordFound>({ type: "find_word", word, lang })).report;

/** Loads the profile. If that removes the focused element, focuses the id `fallback`, or else the title. */
async function load(fallback = "title", lang = profile.value.overview?.lang): Promise<void> {
  const [focused, open] = [document.activeElement, openedWord.value];
  try {
    if (host.value.fault) throw new HostError(host.value.fault);
    const [{ overview }, library] = await Promise.all([
      askHost<ProfileShown>({ type: "get_profile", lang }),
      askHost<LibraryState>({ type: "get_library_state" }),
    ]);
    const word = open && (await lookUp(open.word, open.lang));
    profile.value = { overview, trials: library.trials };
    if (!overview.pages || (open?.known && !word?.known))
      showWord(); // it has been forgotten
    else openedWord.value &&= word; // the card may have been closed meanwhile
  } catch (error) {
    // Clear the page: without the host, anything on it could be forgotten without our being told.
    profile.value = { fault: toFault(error).message };
    showWord();
  }
  await drawn();
  if (!focused?.isConnected || (fallback !== "title" && focused === document.body)) {
    await focusFirst(fallback, "title");
  }
}

/** Reloads after a change made elsewhere. Several calls in a row are coalesced into one load. */
export function refresh(): void {
  if (isRefreshQueued) return;
  isRefreshQueued = true;
  inTurn(() => {
    isRefreshQueued = false;
    return load();
  });
}

export function retry(): void {
  run(() => checkHostNow().then(() => load()));
}

export function chooseLanguage(lang: string): void {
  run(() => load("title", lang));
}

export function openWord(word: string, lang: string, typed = ""): void {
  run(async () => {
    showWord(await lookUp(word, lang), typed);
    await focusFirst("word-title");
  });
}

export function closeWord(): void {
  showWord();
  void focusFirst("query");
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
    // Reload after a failure too, which resets the menu to the stored value.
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
