import { expect, test } from "vitest";

import { wordReason } from "../../extension/ui/reasons";
import { describeHeat, stretches } from "../../extension/panel/summary/heat-profile";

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

test("the main point is called so, and a likeness without a word names its evidence", () => {
  expect(wordReason({ reason: { kind: "liked" } }, []).before).toContain("You asked for more");
  expect(wordReason({ reason: { kind: "interest", source: "visible" } }, ["gaze"])).toEqual({
    before: "Like passages you spend time on",
  });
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
