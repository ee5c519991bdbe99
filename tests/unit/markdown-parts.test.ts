import { expect, test } from "vitest";
import { markdownParts } from "../../extension/content/model/markdown";
import { runWhole } from "../../extension/content/scheduling/slices";
import { seeded } from "../support/seeded";

const partsOf = (text: string) => runWhole(markdownParts(text));

const read = (text: string) =>
  partsOf(text)
    .map(({ start, end, kind, gap }) => (gap === "block" ? `<${kind}>` : gap) + text.slice(start, end))
    .join("")
    .replace(/(?<=>)\s+|\s+(?=<)/g, "");

test.each([
  ["## Locks ##\nThey leak.", "<heading>Locks<paragraph>They leak."],
  ["[![badge](a.svg)](b) See [oak](c_(d)) and *elm*.", "<paragraph>See oak and elm."],
  ["2 * 3 * 4 is snake_case_name", "<paragraph>2 * 3 * 4 is snake_case_name"],
  ["````\n```\n# code\n````\nProse.", "<code>```\n# code<paragraph>Prose."],
  ["One.\n\n    code()\nTwo.", "<paragraph>One.<code>code()<paragraph>Two."],
  ["    if a:\n      b()\n\n> ```\n> c\n> d\n> ```", "<code>if a:\n  b()<code>c\nd"],
  ["- One\n  more\n\n    Still.", "<item>One\n  more<item>Still."],
  ["<!-- a\n\nb -->\n[c]: /d\n***\nText.", "<paragraph>Text."],
  ["---\n# draft\n\ntitle: Mills\n---\nWind.", "<paragraph>Wind."],
  ["| a | b |\n|-|-|\n| 1 | `2` |", "<table>a | b<table>1 | 2"],
  [
    "> Take list[0] now[^1],\n> not \\*p.\n\n[^1]: A short note.",
    "<quote>Take list[0] now,\n not *p.<reference>A short note.",
  ],
  ['<p align="center"><img src="a.png">Mills</p>\n\n- [x] Done', "<paragraph>Mills<item>Done"],
])("%j", (text, expected) => expect(read(text)).toBe(expected));

test("a paragraph as long as a log is one part, with its marks", () => {
  const log = "[2024] *ok*\n".repeat(1000).trim();
  expect(read(`*Log*\n\n${log}`)).toBe(`<paragraph>Log<paragraph>${log}`);
});

test("parts are in order, within the text and never blank", () => {
  const random = seeded(15);
  const bits = ["\n", "\n\n", " ", "    ", "word", "---", "```", "<!--", "-->", ..."#*_`[]()!|>-\\"];
  for (let round = 0; round < 500; round++) {
    const text = Array.from({ length: random(40) }, () => bits[random(bits.length)]).join("");
    let reached = 0;
    for (const { start, end } of partsOf(text)) {
      expect(start >= reached && end <= text.length && text.slice(start, end).trim() !== "", text).toBe(true);
      reached = end;
    }
  }
});
