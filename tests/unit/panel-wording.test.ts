import { expect, test } from "vitest";

import { wordReason } from "../../extension/ui/reasons";
import { describeHeat, stretches } from "../../extension/panel/summary/heat-profile";
import { outline } from "../../extension/panel/summary/outline";
import { toMarkdown } from "../../extension/panel/summary/wording";
import type { Pick } from "../../extension/wire/summary";

const excerpt = (start: number, text: string) => ({ start, end: start + text.length, text });
const pick = (start: number, text: string, more: Partial<Pick> = {}): Pick => ({
  ...excerpt(start, text),
  reason: { kind: "central" },
  liked: false,
  ...more,
});

test("only the camera's evidence is called dwelling or rereading", () => {
  const interest = { kind: "interest", word: "sourdough" } as const;
  expect(Object.values(wordReason({ reason: { ...interest, source: "gaze" } }, ["gaze"])).join("")).toBe(
    "Close to sourdough, which you dwell on",
  );
  expect(wordReason({ reason: { ...interest, source: "visible" } }, ["gaze"]).after).toBe(
    ", which you read about often",
  );
  expect(wordReason({ reason: { kind: "reread" } }, ["visible"]).before).toBe("You came back to this");
});

test("a page's text stays text in Markdown, and its address loses any password", () => {
  const texts = ["1. ![a](b) <i>\n# c", "- `d` &amp; \uFFFC"];
  expect(
    toMarkdown("A_b", "https://me:secret@example.org/a b", {
      picks: texts.map((text) => pick(0, text)),
    }).split("\n"),
  ).toEqual([
    "# A\\_b",
    "",
    "- 1\\. !\\[a\\](b) \\<i\\> \\# c",
    "- \\- \\`d\\` \\&amp; \\[formula\\]",
    "",
    "Source: <https://example.org/a%20b>",
    "",
  ]);
});

test("the main point is called so, and a likeness without a word names its evidence", () => {
  expect(wordReason({ reason: { kind: "liked" } }, []).before).toContain("You asked for more");
  expect(wordReason({ reason: { kind: "interest", source: "visible" } }, ["gaze"])).toEqual({
    before: "Like passages you spend time on",
  });
});

test("a thread's answers are copied as text, even without picks", () => {
  const answers = [{ comment: "c1", author: "# a_b", text: "Use <b>." }];
  expect(toMarkdown("T", undefined, { picks: [], answers })).toBe(
    "# T\n\n## Best answers\n\n- \\# a\\_b: Use \\<b\\>.\n\nSource: T\n",
  );
});

test("the main point is copied first, and the rest under their headings with their context", () => {
  const picks = [
    pick(0, "Locks are old."),
    pick(100, "Gates leak.", { heading: "Gates", main: true }),
    pick(130, "It rots.", { heading: "Gates", context: [excerpt(118, "Oak is wet.")] }),
    pick(200, "Steel lasts.", { heading: "Gates" }),
    pick(400, "No.", { heading: "# Water", context: [excerpt(300, "Is it pumped?")] }),
  ];
  expect(toMarkdown("T", undefined, { picks }).split("\n\n")).toEqual([
    "# T",
    "**Main point:** Gates leak.",
    "- Locks are old.",
    "## Gates",
    "- Oak is wet. It rots.\n- Steel lasts.",
    "## \\# Water",
    "- Is it pumped? … No.",
    "Source: T\n",
  ]);
  expect(toMarkdown("T", undefined, { picks: picks.slice(1) })).not.toContain("\n\n\n");
});

test("context is not repeated, whether it is a pick or another pick's context", () => {
  const [question, first] = [excerpt(0, "Why oak?"), excerpt(9, "It swells.")];
  const picks = [
    pick(first.start, first.text, { context: [question] }),
    pick(20, "That seals it.", { context: [question, first] }),
  ];
  expect(outline(picks).map(({ context }) => context)).toEqual(["Why oak?", ""]);
});

test("heat is shared among stretches by length", () => {
  const sentences = [
    { start: 0, end: 30, level: 1 },
    { start: 50, end: 100, level: 0 },
  ];
  expect(stretches(sentences, 4).map(({ level }) => level)).toEqual([1, 0.5, 0, 0]);
  expect(describeHeat(sentences)).toBe("You read about 50% of it, mostly near the start.");
  expect(describeHeat([{ start: 0, end: 9, level: 0.1 }])).toBe("Only skimmed so far.");
  expect(describeHeat([])).toBe("Nothing read here yet.");
});
