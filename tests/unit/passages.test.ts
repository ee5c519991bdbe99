import { expect, test } from "vitest";

import { quoteOf } from "../../extension/content/anchor";
import { passageAt, PassageFinder } from "../../extension/content/passages";

const [BEFORE, AFTER] = ["We measured the water each week.\n\n", "\n\nThe ducks may stay where they are."];

function page(passage: string, ...sources: string[]) {
  const text = BEFORE + passage + AFTER;
  const places = [...text.matchAll(/\ufffc/g)].map(({ index }, at) => [index, sources[at] ?? ""] as const);
  const span: [number, number] = [BEFORE.length, BEFORE.length + passage.length];
  return { text, formulas: () => new Map(places), span, quote: quoteOf(text, span) };
}

test("a passage is stored with its TeX, and is found with it or without", () => {
  const wording = page("At $5, \ufffc gives \ufffc.", "$x$", "$$x$$");
  const stored = passageAt(wording, wording.quote);
  expect(stored?.text).toBe("At $5, $x$ gives $$x$$.");
  for (const quote of [stored, wording.quote])
    expect(quote && new PassageFinder(wording).find(quote)).toEqual(wording.span);
});

test.each([
  ["It held 4 × 10⁶ cells of 10⁻³ g.", "It held 4 × 106 cells of 10−3 g."],
  ["T_(max) rose as 2^k.", "Tmax rose as 2k."],
  ["A 👍🏽 and a 👎 here.", "A and a here."],
])("%s is found by its earlier text", (now, earlier) => {
  const wording = page(now);
  expect(new PassageFinder(wording).find(page(earlier).quote)).toEqual(wording.span);
});

test("lines of code keep the first one's indentation", () => {
  const { text } = page("def f():\n    a()\n    b()");
  const quote = quoteOf(text, [text.indexOf("a()"), text.indexOf("b()") + 3]);
  expect(passageAt({ text }, quote)?.text).toBe("    a()\n    b()");
});
