/** How long reading is kept, and forgetting some of it now. */
import { confirmAction } from "../../ui/confirm";
import { byId, showMessage } from "../../ui/dom";
import {
  confirmForgetting,
  forget,
  FORGETTING_A_SITE,
  FORGETTING_A_WORD,
  FORGETTING_MS,
  preview,
} from "../../ui/forgetting";
import { askHost } from "../../messages/host-client";
import { toFault } from "../../messages/fault";
import { inTurn, run, say } from "../../ui/tasks";
import type { HostHealth } from "../../messages/view";
import type { Retention, Target } from "../../wire/profile";

const HOUR_MS = 3_600_000;
const OFF = "Turn Dwellmark on to change its history here, or run `dwellmark forget` in a terminal.";
const PERIODS = new Map([
  [0, "for ever"],
  [730, "for 2 years"],
  [365, "for 1 year"],
  [90, "for 3 months"],
  [30, "for 1 month"],
  [7, "for 1 week"],
]);
/** The label and the example of what is typed. */
const NAMES: Record<string, [string, string]> = {
  page: ["The page's address", "https://example.org/article"],
  site: ["The site", "example.org"],
  word: ["The word", "word"],
};

const keep = byId<HTMLSelectElement>("keep");
const scope = byId<HTMLSelectElement>("scope");
const name = byId<HTMLInputElement>("name");
const since = byId<HTMLInputElement>("since");
const until = byId<HTMLInputElement>("until");

let keptDays = 0;

const periodOf = (days: number) => PERIODS.get(days) ?? `for ${days} days`;

/** Leaves a choice that is not saved yet alone, unless the saved period has changed. */
function showRetention(days: number): void {
  if (days === keptDays && keep.length) return;
  keptDays = days;
  const choices = [...new Set([...PERIODS.keys(), days])];
  keep.replaceChildren(...choices.map((each) => new Option(periodOf(each), String(each))));
  keep.value = String(days);
}

export function loadHistory({ fault, profileFault }: HostHealth): void {
  inTurn(async () => {
    let trouble = fault?.code === "off" ? OFF : fault?.message;
    try {
      showRetention(fault ? keptDays : (await askHost<Retention>({ type: "get_retention" })).keep_days);
    } catch (error) {
      trouble = toFault(error).message;
    }
    byId<HTMLFieldSetElement>("history").disabled = trouble !== undefined;
    showMessage(byId("unavailable"), trouble ?? profileFault);
  });
}

async function saveRetention(days: number): Promise<void> {
  const question = `Keep reading only ${periodOf(days)}?`;
  const detail =
    "Anything older is forgotten now, and the rest as it ages. Kept passages stay. This cannot be undone.";
  const isShorter = days > 0 && (keptDays === 0 || days < keptDays);
  if (isShorter && !(await confirmAction(question, detail))) {
    keep.value = String(keptDays);
    return;
  }
  run(async () => {
    say("Saving…");
    await askHost({ type: "set_retention", keep_days: days }, FORGETTING_MS);
    keptDays = days;
    return `Reading is kept ${periodOf(days)}.`;
  });
}

/** From the start of the earlier day to the end of the later one, in the user's time zone. */
function chosenPeriod(): [Target, string] {
  const [first, last] = [since.value, until.value].sort().map((day) => new Date(`${day}T00:00`)) as [
    Date,
    Date,
  ];
  const days = new Intl.DateTimeFormat(undefined, { dateStyle: "long" }).formatRange(first, last);
  return [{ scope: "period", since: first.getTime(), until: last.setDate(last.getDate() + 1) }, days];
}

/** The target, its name, and what will happen. */
async function chosen(): Promise<[Target, string, string]> {
  const typed = name.value.trim();
  const wholeVisits = "Every visit to a page in that time is removed, whole.";
  switch (scope.value) {
    case "page":
      return [{ scope: "page", name: typed }, "this page", `Everything learned from ${typed} is removed.`];
    case "site": {
      // The host says which site the text means, or refuses it before anything is asked.
      const target = { scope: "site", name: typed } as const;
      return [target, (await preview(target)).names?.[0] ?? typed, FORGETTING_A_SITE];
    }
    case "word":
      return [{ scope: "word", name: typed }, `“${typed}”`, FORGETTING_A_WORD];
    case "hour":
      return [{ scope: "period", since: Date.now() - HOUR_MS }, "the last hour", wholeVisits];
    case "period":
      return [...chosenPeriod(), wholeVisits];
    default:
      return [
        { scope: "all" },
        "everything",
        "Your profile and library are emptied. Your settings and calibrations stay.",
      ];
  }
}

async function forgetChosen(): Promise<void> {
  const [target, title, detail] = await chosen();
  const agreed = await confirmForgetting(target, title, detail);
  if (!agreed) return;
  run(async () => {
    say("Forgetting…");
    const outcome = await forget(agreed, title);
    name.value = "";
    return outcome;
  });
}

function showScope(): void {
  const [label = "", example = ""] = NAMES[scope.value] ?? [];
  Object.assign(name, { hidden: !label, disabled: !label, ariaLabel: label, placeholder: example });
  const period = byId<HTMLFieldSetElement>("period");
  period.hidden = period.disabled = scope.value !== "period";
}

export function bindHistory(): void {
  byId("retention").onsubmit = (event) => {
    event.preventDefault();
    void saveRetention(Number(keep.value));
  };
  byId("forget").onsubmit = (event) => {
    event.preventDefault();
    forgetChosen().catch((error: unknown) => {
      run(() => {
        throw error;
      });
    });
  };
  scope.onchange = showScope;
  showScope();
}
