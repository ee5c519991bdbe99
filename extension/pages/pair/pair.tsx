/** The page that pairs this browser with `dwellmark serve`. A code is stored only once it has worked. */
import { signal } from "@preact/signals";
import { render } from "preact";

import { toFault } from "../../messages/fault";
import { checkHost } from "../../messages/host-client";
import { loadPairing, type Pairing, parsePairingCode, savePairing } from "../../settings/pairing";
import { tryPairing } from "../../settings/pairing-proof";
import { byId } from "../../ui/dom";
import { submitting } from "../../ui/page";
import { Sentence } from "../../ui/sentence";
import { checkHostNow, host } from "../../ui/state/host";
import { settings } from "../../ui/state/settings";

const NOT_A_CODE =
  "That is not a pairing code, which is a number, a hyphen and 32 letters and digits. " +
  "`dwellmark serve --code` prints yours.";
const REFUSALS = {
  not_serving: "Nothing answered at that code's port. Check the code, and that `dwellmark serve` is running.",
  unpaired:
    "The program that answered does not know that code, so it was told nothing. " +
    "`dwellmark serve --code` prints the right one.",
};

type Status = [state: "unpaired" | "checking" | "good" | "warning" | "danger", message: string];

const stored = signal(await loadPairing());
const code = signal("");
const isRefused = signal(false);
/** The status of the last pairing attempt. It replaces the connection's status until that changes. */
const attemptStatus = signal<Status>();
/** Counts attempts, so that a stale reply never replaces a later one. */
let latestAttempt = 0;

function connectionStatus(): Status {
  const { ready, fault } = host.value;
  if (!ready && !fault) return ["checking", "Connecting…"];
  if (!stored.value) {
    return ["unpaired", ready ? "Not paired: this browser starts the host program itself." : "Not paired."];
  }
  if (!fault) return ["good", `Paired, and connected on port ${stored.value.port}.`];
  return fault.code === "off"
    ? ["warning", "The code is saved, but Dwellmark is off."]
    : ["danger", fault.message];
}

async function store(pairing: Pairing | undefined): Promise<Status | undefined> {
  try {
    await savePairing(pairing);
  } catch (error) {
    return ["danger", `The browser would not store this: ${toFault(error).message}`];
  }
  code.value = "";
  byId("code").focus();
  await checkHost(true).catch(() => undefined); // the check below shows any fault
  await checkHostNow();
  stored.value = pairing;
  return undefined;
}

async function pair(isLatest: () => boolean): Promise<Status | undefined> {
  const pairing = await parsePairingCode(code.value);
  const kept = stored.value ? " This browser keeps the code that it had." : "";
  isRefused.value = !pairing;
  if (!pairing) return ["danger", NOT_A_CODE + kept];
  // Nothing may reach the host before "Turn on", not even a trial.
  if (!settings.value.enabled) return ["warning", "Turn Dwellmark on first, then pair."];
  attemptStatus.value = ["checking", "Trying the code…"];
  const refusal = await tryPairing(pairing);
  if (!isLatest()) return undefined;
  isRefused.value = refusal !== undefined;
  return refusal ? ["danger", REFUSALS[refusal] + kept] : store(pairing);
}

async function attempt(work: typeof pair): Promise<void> {
  const own = ++latestAttempt;
  const status = await work(() => own === latestAttempt);
  if (own === latestAttempt) attemptStatus.value = status;
}

function PairingForm() {
  const [state, message] = attemptStatus.value ?? connectionStatus();
  return (
    <form id="pairing" class="card stack" onSubmit={submitting(() => attempt(pair))}>
      <p>
        Run <code>dwellmark serve</code> in a terminal, and leave it running.
      </p>
      <label for="code">Paste the code that it prints</label>
      <div class="row">
        <input
          id="code"
          type="text"
          autocomplete="off"
          spellcheck={false}
          required
          aria-describedby="status"
          aria-invalid={isRefused.value}
          value={code.value}
          onInput={({ currentTarget }) => (code.value = currentTarget.value)}
        />
        <button class="primary">Pair</button>
      </div>
      <p id="status" class={`notice ${state}`} data-state={state} role="status">
        <Sentence text={message} />
      </p>
      <p id="turn-on" hidden={state !== "warning"}>
        <a href="welcome.html">Open the welcome page</a>
      </p>
      <p id="paired" hidden={!stored.value}>
        <button id="unpair" type="button" onClick={() => void attempt(() => store(undefined))}>
          Unpair
        </button>
      </p>
    </form>
  );
}

host.subscribe(() => {
  attemptStatus.value = undefined;
  void loadPairing().then((pairing) => (stored.value = pairing)); // another tab may have changed it
});
render(<PairingForm />, byId("form"));
