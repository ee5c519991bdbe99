import { afterEach, expect, test, vi } from "vitest";

import { giveFirefoxKeys } from "../../extension/background/firefox-keys";
import manifest from "../../extension/manifest.json";
import { commandOf, keysOf, pageCommands } from "../../extension/ui/shortcuts";

afterEach(() => vi.unstubAllGlobals());

/** A browser with the manifest's keys and the user's own. Returns the keys, which later changes show in. */
function browserWith(scheme: "chrome" | "moz", chosen: Record<string, string> = {}, os = "linux") {
  const keys: Record<string, string> = {};
  for (const [name, command] of Object.entries(manifest.commands)) {
    const suggested = "suggested_key" in command ? command.suggested_key[os === "mac" ? os : "default"] : "";
    keys[name] = chosen[name] ?? suggested;
  }
  const stored = {};
  const api = {
    runtime: {
      getURL: () => `${scheme}-extension://id/`,
      // Firefox fills in what the manifest leaves out with null.
      getManifest: () => ({ commands: { ...manifest.commands, "keep-selection": { suggested_key: null } } }),
      getPlatformInfo: () => ({ os }),
    },
    storage: { local: { get: () => stored, set: (changes: object) => Object.assign(stored, changes) } },
    commands: {
      getAll: () => Object.entries(keys).map(([name, shortcut]) => ({ name, shortcut })),
      update: ({ name, shortcut }: { name: string; shortcut: string }) => (keys[name] = shortcut),
    },
  };
  vi.stubGlobal("chrome", api);
  vi.stubGlobal("browser", api);
  vi.stubGlobal("navigator", { platform: os === "mac" ? "MacIntel" : "Linux" });
  return keys;
}

test.each([
  ["US", "H", "KeyH", "keep-selection"],
  ["Caps Lock", "k", "KeyK", "previous-highlight"],
  ["Dvorak's H", "H", "KeyJ", "keep-selection"],
  ["Dvorak's D, in the place of the US H", "D", "KeyH", undefined],
  ["Russian", "Р", "KeyH", "keep-selection"],
  ["Arabic", "،", "KeyK", "previous-highlight"],
])("a page's key follows the letter: %s", async (_, key, code, command) => {
  browserWith("chrome");
  const event = { key, code, altKey: true, shiftKey: true } as KeyboardEvent;
  expect(commandOf(event, await pageCommands())).toBe(command);
  expect(commandOf({ ...event, ctrlKey: true }, await pageCommands())).toBeUndefined();
});

test("in Chromium a page lets go of a key once the command has another", async () => {
  const keys = browserWith("chrome");
  await giveFirefoxKeys();
  expect(await keysOf("keep-selection")).toBe("Alt+Shift+H");
  keys["keep-selection"] = "Ctrl+Shift+Y";
  expect(await keysOf("keep-selection")).toBe("Ctrl+Shift+Y");
  expect(await pageCommands()).toEqual(["previous-highlight"]);
});

test("Firefox gets its own keys once, and the user's choices stay", async () => {
  const keys = browserWith("moz", { ask: "Alt+J", _execute_action: "" });
  await giveFirefoxKeys();
  expect(keys).toMatchObject({ ask: "Alt+J", _execute_action: "", "toggle-pause": "Alt+Comma" });
  expect(keys["next-highlight"]).not.toBe("Alt+J");
  keys["keep-selection"] = "";
  await giveFirefoxKeys();
  expect([await keysOf("keep-selection"), await pageCommands()]).toEqual(["", []]);
});

test("on a Mac, Firefox has Chromium's keys", async () => {
  const keys = browserWith("moz", {}, "mac");
  await giveFirefoxKeys();
  expect(Object.values(keys).every((each) => each.startsWith("MacCtrl+Shift+"))).toBe(true);
  expect(await keysOf("keep-selection")).toBe("Control+Shift+H");
});
