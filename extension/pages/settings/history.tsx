/** How long reading is kept, and forgetting some of it now. */
import { signal } from "@preact/signals";

import { toFault } from "../../messages/fault";
import { askHost } from "../../messages/host-client";
import { confirmAction } from "../../ui/confirm";
import { confirmForgetting, forget, FORGETTING_A_SITE, FORGETTING_A_WORD } from "../../ui/forgetting";
import { FORGETTING_MS, preview } from "../../ui/forgetting";
import { Card, submitting } from "../../ui/page";
import { Sentence } from "../../ui/sentence";
import { host } from "../../ui/state/host";
import { run, say } from "../../ui/tasks";
import type { Target } from "../../wire/profile";
import { historyFault, keptDays } from "./state";

const HOUR_MS = 3_600_000;
const PERIODS = new Map([
  [0, "for ever"],
  [730, "for 2 years"],
  [365, "for 1 year"],
  [90, "for 3 months"],
  [30, "for 1 month"],
  [7, "for 1 week"],
]);
/** What can be forgotten. A scope with an `example` shows a text field for the name. */
const SCOPES: Record<string, { text: string; label?: string; example?: string }> = {
  page: { text: "a page", label: "The page's address", example: "https://example.org/article" },
  site: { text: "a site", label: "The site", example: "example.org" },
  word: { text: "a word", label: "The word", example: "word" },
  hour: { text: "the last hour" },
  period: { text: "a period" },
  all: { text: "everything" },
};

/** A period that is chosen but not saved. It is dropped when the saved one changes. */
const chosenDays = signal<number>();
keptDays.subscribe(() => (chosenDays.value = undefined));
const fields = { scope: signal("site"), name: signal(""), since: signal(""), until: signal("") };

const periodOf = (days: number) => PERIODS.get(days) ?? `for ${days} days`;

async function saveRetention(days: number): Promise<void> {
  const question = `Keep reading only ${periodOf(days)}?`;
  const detail =
    "Anything older is forgotten now, and the rest as it ages. Kept passages stay. This cannot be undone.";
  const isShorter = days > 0 && (!keptDays.value || days < keptDays.value);
  if (isShorter && !(await confirmAction(question, detail))) {
    chosenDays.value = undefined;
    return;
  }
  run(async () => {
    say("Saving…");
    await askHost({ type: "set_retention", keep_days: days }, FORGETTING_MS);
    keptDays.value = days;
    return `Reading is kept ${periodOf(days)}.`;
  });
}

/** From the start of the earlier day to the end of the later one, in the user's time zone. */
function chosenPeriod(): [Target, string] {
  const [first, last] = [fields.since.value, fields.until.value]
    .sort()
    .map((day) => new Date(`${day}T00:00`)) as [Date, Date];
  const days = new Intl.DateTimeFormat(undefined, { dateStyle: "long" }).formatRange(first, last);
  return [{ scope: "period", since: first.getTime(), until: last.setDate(last.getDate() + 1) }, days];
}

/** The target, its name, and what will happen. */
async function chosen(): Promise<[Target, string, string]> {
  const typed = fields.name.value.trim();
  const wholeVisits = "Every visit to a page in that time is removed, whole.";
  switch (fields.scope.value) {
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
    fields.name.value = "";
    return outcome;
  });
}

function RetentionForm() {
  const saved = keptDays.value;
  const days = chosenDays.value ?? saved;
  return (
    <form id="retention" class="row" onSubmit={submitting(() => days !== undefined && saveRetention(days))}>
      <label for="keep">Keep what I read</label>
      <select
        id="keep"
        value={days}
        onChange={({ currentTarget }) => (chosenDays.value = Number(currentTarget.value))}
      >
        {saved === undefined ? (
          <option>(not known)</option>
        ) : (
          [...new Set([...PERIODS.keys(), saved])].map((each) => (
            <option key={each} value={each}>
              {periodOf(each)}
            </option>
          ))
        )}
      </select>
      <button>Save</button>
      <span class="muted small">Kept passages never expire.</span>
    </form>
  );
}

function ForgetForm() {
  const field = (id: keyof typeof fields) => ({
    id,
    value: fields[id].value,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      (fields[id].value = currentTarget.value),
  });
  const { label, example } = SCOPES[fields.scope.value] ?? {};
  const submit = () => forgetChosen().catch((error: unknown) => say(toFault(error).message, "danger"));
  return (
    <form id="forget" class="row" onSubmit={submitting(submit)}>
      <label for="scope">Forget</label>
      <select {...field("scope")}>
        {Object.entries(SCOPES).map(([scope, { text }]) => (
          <option value={scope}>{text}</option>
        ))}
      </select>
      {example && (
        <input
          {...field("name")}
          type="text"
          aria-label={label}
          placeholder={example}
          autocomplete="off"
          spellcheck={false}
          required
        />
      )}
      {fields.scope.value === "period" && (
        <fieldset id="period" class="row" aria-label="Period">
          <label>
            from <input {...field("since")} type="date" max="9999-12-31" required />
          </label>
          <label>
            to <input {...field("until")} type="date" max="9999-12-31" required />
          </label>
        </fieldset>
      )}
      <button class="danger">Forget…</button>
    </form>
  );
}

export function History() {
  const trouble = historyFault.value ?? host.value.profileFault;
  return (
    <Card name="history" title="History">
      <p id="unavailable" class="notice warning" hidden={!trouble}>
        <Sentence text={trouble} />
      </p>
      <fieldset
        id="history"
        class="stack"
        aria-labelledby="history-title"
        disabled={keptDays.value === undefined}
      >
        <RetentionForm />
        <ForgetForm />
      </fieldset>
    </Card>
  );
}
