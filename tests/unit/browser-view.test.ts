import { afterEach, expect, test, vi } from "vitest";

import { browserViewOf } from "../../extension/sites/browser-view";

afterEach(() => vi.unstubAllGlobals());

const ICONS = "chrome://global/skin/icons";

test.each([
  [153, "https://example.org/get", "A paper", `${ICONS}/pdf.svg`, "pdf"],
  [140, "https://example.org/get", "A paper", undefined, "pdf"],
  [140, "file:///paper.pdf", "paper.pdf", undefined, "pdf"],
  [140, "https://www.example.org/data", "example.org/data", undefined, undefined],
  [153, "https://example.org/gone.pdf", "example.org/gone.pdf", undefined, undefined],
  [140, "https://example.org/a.pdf", "Server Not Found", `${ICONS}/info.svg`, undefined],
  [140, "https://addons.mozilla.org/", "Add-ons", "data:image/png,", undefined],
  [153, "https://bank.example/", "A site that Firefox has closed to us", "data:image/png,", undefined],
  [140, "view-source:https://example.org/a.pdf", "Source", undefined, undefined],
])("in Firefox %i, %s titled %s", (release, url, title, favIconUrl, view) => {
  vi.stubGlobal("chrome", { runtime: { getURL: () => "moz-extension://id/" } });
  vi.stubGlobal("navigator", { userAgent: `Gecko/20100101 Firefox/${release}.0` });
  expect(browserViewOf({ url, title, favIconUrl })).toBe(view);
});
