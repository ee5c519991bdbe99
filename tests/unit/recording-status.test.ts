import { expect, test } from "vitest";

import type { HostHealth } from "../../extension/messages/view";
import { describeRecording } from "../../extension/pages/settings/recording-status";
import { DEFAULT_SETTINGS } from "../../extension/settings/settings";

const ON = { ...DEFAULT_SETTINGS, enabled: true };
const READY: HostHealth = { ready: { type: "ready", id: 1, protocol: 1, version: "1", vectors: true } };

test("it claims to be learning only when something can be recorded and saved", () => {
  expect(describeRecording(ON, READY)).toContain("is learning");
  expect(describeRecording({ ...ON, chosenSitesOnly: true, chosenSites: ["a.org"] }, READY)).toContain(
    "is learning from the sites you have chosen",
  );
  for (const [settings, host] of [
    [DEFAULT_SETTINGS, READY],
    [{ ...ON, paused: true }, READY],
    [{ ...ON, chosenSitesOnly: true }, READY],
    [ON, {}],
    [ON, { fault: { code: "host_missing", message: "" } }],
    [ON, { ...READY, profileFault: "the disk is full" }],
  ] as const) {
    expect(describeRecording(settings, host)).not.toContain("learning");
  }
});
