/** The profile page: asks the host, and keeps the overview and the chosen word up to date. */
import { byId, showMessage, withCommands } from "../../common/dom";
import { askHost, checkHost } from "../../common/host-client";
import { toFault } from "../../common/host-error";
import type { Forgotten, ProfileShown, Target, WordFound, WordReport } from "../../wire/profile";
import type { Actions } from "./actions";
import { showOverview } from "./overview";
import { hideWord, showWord } from "./word";

const FORGETTING_MS = 600_000; // a common word is taken out of every reading that holds it
const OUTCOME_MS = 6000;

const language = byId<HTMLSelectElement>("language");
const halfLife = byId<HTMLSelectElement>("half-life");
const query = byId<HTMLInputElement>("query");
const dialog = byId<HTMLDialogElement>("confirm");

let shownWord: WordReport | undefined;
let lastTask = Promise.resolve();
let outcomeTimer: ReturnType<typeof setTimeout> | undefined;

function say(message: string, tone: "" | "good" | "danger" = ""): void {
  clearTimeout(outcomeTimer);
  byId("outcome").className = `notice ${tone}`;
  byId("outcome").replaceChildren(...(message ? withCommands(message) : []));
  if (tone === "good") outcomeTimer = setTimeout(() => say(""), OUTCOME_MS);
}

/** One task at a time, so that a slow answer never replaces a later one. A task may return its outcome. */
function run(task: () => Promise<string | void>): void {
  lastTask = lastTask.then(task).then(
    (outcome) => say(outcome ?? "", outcome ? "good" : ""),
    (error) => say(toFault(error).message, "danger"),
  );
}

async function load(): Promise<void> {
  try {
    await checkHost();
    const { overview } = await askHost<ProfileShown>({ type: "get_profile", lang: language.value });
    showOverview(overview, actions);
  } catch (error) {
    for (const id of ["empty", "filled", "fading", "language-choice"]) byId(id).hidden = true;
    byId("counts").textContent = "";
    byId("unavailable").hidden = false;
    showMessage(byId("cause"), toFault(error).message);
  }
}

async function find(word: string, lang: string): Promise<void> {
  shownWord = (await askHost<WordFound>({ type: "find_word", word, lang })).report;
  showWord(shownWord, actions);
}

function closeWord(): void {
  shownWord = undefined;
  query.value = "";
  hideWord();
}

/** After a change. Focus moves to `fallback`, or the title, if its element has gone. */
async function refresh(fallback = "title"): Promise<void> {
  await load();
  if (shownWord) await find(shownWord.word, shownWord.lang);
  if (document.activeElement === document.body || !document.activeElement?.checkVisibility()) {
    byId(byId(fallback).checkVisibility() ? fallback : "title").focus();
  }
}

async function forget(target: Target, name: string): Promise<string> {
  say("Forgetting…");
  await askHost<Forgotten>({ type: "forget", target }, FORGETTING_MS);
  if (target.scope === "listed_word") closeWord();
  await refresh("word-title");
  return `Forgot ${name}.`;
}

const actions: Actions = {
  find: (word, lang) =>
    run(async () => {
      await find(word, lang);
      byId("word-title").focus();
    }),
  mute: (word, lang, muted) =>
    run(async () => {
      await askHost({ type: "mute", word, lang, muted });
      await refresh("muted-title");
      return `${muted ? "Muted" : "Unmuted"} “${word}”.`;
    }),
  forget(target, name, detail) {
    byId("confirm-title").textContent = `Forget ${name}?`;
    byId("confirm-detail").textContent = `${detail} This cannot be undone.`;
    dialog.returnValue = ""; // Escape leaves the last answer in place
    dialog.onclose = () => {
      if (dialog.returnValue === "forget") run(() => forget(target, name));
    };
    dialog.showModal();
  },
};

byId("search").onsubmit = (event) => {
  event.preventDefault();
  actions.find(query.value, language.value);
};
byId("close-word").onclick = () => {
  closeWord();
  query.focus();
};
byId("retry").onclick = () => run(() => refresh());
language.onchange = () => run(load);
halfLife.onchange = () => {
  const days = Number(halfLife.value);
  run(async () => {
    await askHost({ type: "set_fading", half_life_days: days });
    await refresh();
    return "Fading is saved.";
  });
};
run(load);
