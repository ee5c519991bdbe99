/** Runs a page's tasks and says how they went. The page shows <Outcome />, and its stylesheet imports tasks.css. */
import { signal } from "@preact/signals";

import { toFault } from "../messages/fault";
import { Sentence } from "./sentence";

const OUTCOME_MS = 6000;

const outcome = signal({ message: "", tone: "" });
let lastTask = Promise.resolve();
let outcomeTimer: ReturnType<typeof setTimeout> | undefined;

export function Outcome() {
  return (
    <p id="outcome" class={`notice ${outcome.value.tone}`} role="status">
      <Sentence text={outcome.value.message} />
    </p>
  );
}

export function say(message: string, tone: "" | "good" | "danger" = ""): void {
  clearTimeout(outcomeTimer);
  outcome.value = { message, tone };
  if (tone === "good") outcomeTimer = setTimeout(() => say(""), OUTCOME_MS);
}

/** Like `run`, for work that the user did not ask for: it leaves the last outcome on show. */
export function inTurn(task: () => Promise<void>): void {
  lastTask = lastTask.then(task).catch((error) => say(toFault(error).message, "danger"));
}

/** Queues a task, so that a stale reply never replaces a later one. A string that it returns is shown. */
export function run(task: () => Promise<string | void>): void {
  lastTask = lastTask.then(task).then(
    (said) => say(said ?? "", said ? "good" : ""),
    (error) => say(toFault(error).message, "danger"),
  );
}
