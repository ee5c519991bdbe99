import { expect, test } from "vitest";

import { wordReason } from "../../extension/ui/reasons";

test("only the camera's evidence is called dwelling", () => {
  const interest = { kind: "interest", word: "sourdough" } as const;
  expect(Object.values(wordReason({ reason: { ...interest, source: "gaze" } })).join("")).toBe(
    "Close to sourdough, which you dwell on",
  );
  expect(wordReason({ reason: { ...interest, source: "visible" } }).after).toBe(
    ", which you read about often",
  );
});

test("the main point is called so, and a likeness without a word names its evidence", () => {
  expect(wordReason({ reason: { kind: "liked" } }).before).toContain("You asked for more");
  expect(wordReason({ reason: { kind: "interest", source: "visible" } })).toEqual({
    before: "Like what you spend time on",
  });
});
