import { expect, test } from "vitest";

import { lookOf } from "../../extension/background/badge";
import type { FaultCode } from "../../extension/messages/fault";
import type { Model } from "../../extension/panel/model";
import { recordingOf } from "../../extension/panel/status/recording";
import { DEFAULT_SETTINGS } from "../../extension/settings/settings";
import { blockOf, recordingSite } from "../../extension/sites/blocklist";

const settings = { ...DEFAULT_SETTINGS, enabled: true };
const failing = (code: FaultCode) => ({ fault: { code, message: "" } });
const why = (model: object) =>
  recordingOf({ settings, host: {}, page: { unrecorded: null }, ...model } as Model).why;

test.each([
  [failing("host_missing"), "not set up"],
  [failing("not_serving"), "not running"],
  [failing("unpaired"), "needs pairing again"],
  [failing("host_silent"), "stuck"],
  [failing("protocol_mismatch"), "update is not finished"],
  [failing("bad_message"), "failed"],
  [{ profileFault: "the disk is full" }, "profile cannot be used"],
])("the button and the panel give the same cause for saving nothing: %j", (host, cause) => {
  expect(why({ host })).toContain(cause);
  const warning = { isAlarmed: true, title: expect.stringContaining(cause) };
  expect(lookOf(settings, host)).toMatchObject({ ...warning, icon: "broken-" });
  expect(lookOf(settings, host, "tracking")).toMatchObject({ ...warning, icon: "tracking-" });
  expect(lookOf(DEFAULT_SETTINGS, host)).toMatchObject({ isAlarmed: false, icon: "paused-" });
});

test("a page that the host refused, or that is still loading, is not called recorded or unreadable", () => {
  expect(why({ refusal: failing("too_large").fault })).toBe("This page is too long.");
  expect(why({ page: null, isLoading: true })).toBe("Looking at this page…");
});

test.each([true, false])("one press records an intranet, with chosen sites only: %s", (chosenSitesOnly) => {
  const [url, rules] = ["http://wiki.corp/page", { ...settings, chosenSitesOnly }];
  expect(blockOf(url, { ...rules, ...recordingSite("wiki.corp", url, rules) })).toBeUndefined();
});

test("choosing a public site does not overrule the signs of a private page there", () => {
  const rules = { ...settings, chosenSitesOnly: true };
  expect(recordingSite("example.org", "https://example.org/", rules)).toEqual({
    chosenSites: ["example.org"],
  });
});
