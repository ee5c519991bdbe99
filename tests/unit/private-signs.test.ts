import { expect, test } from "vitest";

import type { PrivateSign } from "../../extension/messages/unrecorded";
import { DEFAULT_SETTINGS } from "../../extension/settings/settings";
import { isOverruled, overruling, signsOfAddress, signsOfHeaders } from "../../extension/sites/private-signs";

test.each([
  "localhost",
  "LOCALHOST.",
  "app.localhost",
  "127.0.0.1",
  "127.8.9.10",
  "127.1",
  "2130706433",
  "0.0.0.0",
  "[::1]",
  "[::ffff:127.0.0.1]",
])("%s is loopback", (host) => expect(signsOfAddress(`http://${host}:3000/a`)).toEqual(["loopback"]));

test.each(["localhost.example", "notlocalhost", "127.0.0.1.example", "128.0.0.1", "example.org/localhost"])(
  "%s is not loopback",
  (host) => expect(signsOfAddress(`http://${host}/`)).toEqual([]),
);

test.each([
  ["max-age=0, Private", ["private-pdf"]],
  ["no-cache,no-store", ["private-pdf"]],
  ['public, private="Set-Cookie"', []],
  ["no-cache", []],
])("Cache-Control: %s", (cacheControl, signs) =>
  expect(signsOfHeaders({ cacheControl, robots: null })).toEqual(signs),
);

const SIGNS: PrivateSign[] = [
  "sensitive-field",
  "local-file",
  "loopback",
  "locked-pdf",
  "private-pdf",
  "signed-in",
  "noindex",
];

test.each(SIGNS)("%s holds by default, and its own choice alone overrules a field or a lock", (sign) => {
  const url = "https://www.example.org:8443/a";
  const chosen = { ...DEFAULT_SETTINGS, ...overruling(sign, url, DEFAULT_SETTINGS) };
  expect([isOverruled(sign, url, DEFAULT_SETTINGS), isOverruled(sign, url, chosen)]).toEqual([false, true]);
  for (const strict of ["sensitive-field", "locked-pdf"] as const)
    expect(isOverruled(strict, url, chosen)).toBe(strict === sign);
});
