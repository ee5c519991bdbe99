/** The summary in reading order. */
import { byId, element, showMessage } from "../common/dom";
import type { Pick, Summary, Unit } from "../wire/summary";
import { type Model, revealPick, toggleSummary } from "./model";

/** Stands for a formula in a page's text. */
const FORMULA = "\uFFFC";

const counted = (count: number, noun: string) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

function describeSize({ picks, sentences }: Summary, unit: Unit): string {
  const whole = counted(sentences, "sentence");
  return unit === "sentence" ? `${picks.length} of ${whole}` : `${counted(picks.length, unit)} from ${whole}`;
}

function describeBasis({ pages_read, kappa }: Summary): string {
  if (kappa === 0) return "Chosen from the article alone.";
  if (pages_read === 0) return "No reading history yet. Summaries grow more personal as you read.";
  return `Chosen from the article and your reading of ${counted(pages_read, "page")}.`;
}

function listItem(pick: Pick, tab: number): HTMLElement {
  const button = element("button", "", pick.text.replaceAll(FORMULA, "[formula]"));
  button.dir = "auto";
  button.onclick = () => {
    for (const other of byId("picks").querySelectorAll("[aria-current]")) other.ariaCurrent = null;
    button.ariaCurrent = "true";
    return revealPick(tab, pick);
  };
  return element("li", "", button);
}

let shownKey = "";

export function showSummary({ summary: state, tab, settings }: Model): void {
  const summary = state.status === "ready" && state.summary.picks.length ? state.summary : undefined;
  byId("clear").hidden = !summary;
  byId("clear").onclick = () => toggleSummary(tab);
  showMessage(byId("summary-basis"), summary && describeBasis(summary));
  showMessage(byId("summary-warning"), summary?.warning);

  // Building the same list again would lose the focus and the current pick.
  const key = JSON.stringify([tab, summary?.revision, summary?.picks]);
  if (key === shownKey) return;
  shownKey = key;
  byId("summary-size").textContent = summary ? describeSize(summary, settings.unit) : "";
  byId("picks").dataset.unit = settings.unit;
  byId("picks").replaceChildren(...(summary?.picks.map((pick) => listItem(pick, tab)) ?? []));
}
