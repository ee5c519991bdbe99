/** Whether the host can be reached, as a signal. Importing this starts the host, if Dwellmark is on. */
import { signal } from "@preact/signals";

import { toFault } from "../../messages/fault";
import { checkHost } from "../../messages/host-client";
import { follow } from "../../messages/send";
import type { HostHealth } from "../../messages/view";
import { onSettingsChange } from "../../settings/settings";

/** Nothing announces a newly installed host, so a visible page retries with exponential backoff. */
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 30_000;

/** Empty until the first answer, and then with either `ready` or `fault`. */
export const host = signal<HostHealth>({});

let profileFault: string | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;
let waitMs = FIRST_RETRY_MS;

function report({ ready, fault }: HostHealth): void {
  clearTimeout(retry);
  if (ready) waitMs = FIRST_RETRY_MS;
  else if (fault?.code !== "off" && !document.hidden) {
    retry = setTimeout(() => {
      waitMs = Math.min(2 * waitMs, LAST_RETRY_MS);
      checkIfVisible();
    }, waitMs);
  }
  const health = ready ? { ready, profileFault } : { fault };
  if (JSON.stringify(health) !== JSON.stringify(host.peek())) host.value = health;
}

/** Tries the host at once. `host` holds the answer when this resolves. */
export function checkHostNow(): Promise<void> {
  return checkHost().then(
    (ready) => report({ ready }),
    (error) => report({ fault: toFault(error) }),
  );
}

const checkIfVisible = () => void (document.hidden || checkHostNow());

/** Calls `listener` when the user comes back to the page, from another tab or another window. */
export function onReturn(listener: () => void): void {
  const ifVisible = () => document.hidden || listener();
  document.addEventListener("visibilitychange", ifVisible);
  addEventListener("focus", ifVisible);
}

follow("host-health", (health) => {
  profileFault = health.profileFault;
  // Neither is set once Dwellmark is turned off, or the background has started afresh.
  if (health.ready ?? health.fault) report(health);
  else checkIfVisible();
});
onSettingsChange(checkIfVisible);
onReturn(checkIfVisible);
void checkHostNow();
