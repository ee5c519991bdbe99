/** "Check set-up": what `dwellmark doctor` finds, or why the host cannot be asked. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { toFault } from "../../messages/fault";
import { askHost, checkHost } from "../../messages/host-client";
import type { CheckResult, CheckState, Setup as Findings } from "../../wire/session";
import { Sentence } from "../../ui/sentence";

/** Longer than the host's own time-out, so that the host gets to report stuck checks itself. */
const TIMEOUT_MS = 120_000;
const LABELS: Record<CheckState, string> = { fault: "Fault", note: "Note", ok: "OK" };

export function Setup({ onClose }: { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [checks, setChecks] = useState<CheckResult[]>();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => {
    if (!checks) void runChecks().then(setChecks);
  }, [checks]);

  const inState = (state: string) => checks?.filter((check) => check.state === state) ?? [];
  const faults = inState("fault").length;
  const verdict = ["Nothing needs", "One thing needs"][faults] ?? `${faults} things need`;
  return (
    <dialog id="setup" ref={dialog} aria-labelledby="setup-title" onClose={onClose}>
      <div class="stack">
        <div class="row">
          <h2 id="setup-title">Your set-up</h2>
          <button id="setup-again" class="quiet" onClick={() => setChecks(undefined)}>
            Check again
          </button>
          <button id="setup-close" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
        <p id="setup-verdict" role="status">
          {checks ? `${verdict} mending.` : "Checking. This takes a few seconds…"}
        </p>
        <ul id="setup-checks">
          {Object.keys(LABELS)
            .flatMap(inState)
            .map(({ name, state, finding, cure }) => (
              <li data-state={state}>
                <h3>
                  {name} <span class="state">{LABELS[state]}</span>
                </h3>
                <p class="muted">
                  <Sentence text={finding} />
                </p>
                {cure && (
                  <p>
                    <Sentence text={cure} />
                  </p>
                )}
              </li>
            ))}
        </ul>
        <a href="pair.html" target="_blank">
          Pair with a code, for Snap, Flatpak or macOS
        </a>
      </div>
    </dialog>
  );
}

async function runChecks(): Promise<CheckResult[]> {
  const name = "This browser";
  try {
    await checkHost();
    const { checks } = await askHost<Findings>({ type: "check_setup" }, TIMEOUT_MS);
    return [{ name, state: "ok", finding: "It reaches the host." }, ...checks];
  } catch (error) {
    const { code, message } = toFault(error);
    return [
      code === "off"
        ? { name, state: "fault", finding: message, cure: "Press “Turn on” on the welcome page." }
        : {
            name,
            state: "fault",
            finding: `It cannot ${code === "protocol_mismatch" ? "use" : "reach"} the host.`,
            cure: message,
          },
      {
        name: "Other checks",
        state: "note",
        finding: "They need the host.",
        cure: "`dwellmark doctor` runs them in a terminal.",
      },
    ];
  }
}
