import { expect, test } from "vitest";

import { outline, picksOf } from "../../extension/messages/outline";
import { blocksOf } from "../../extension/panel/summary/blocks";
import { toMarkdown } from "../../extension/panel/summary/markdown";
import type { Answer, Heading, Line, LineKind, Pick } from "../../extension/wire/summary";
import { seeded } from "../support/seeded";

const line = (start: number, text: string, kind: LineKind = "paragraph", block = start): Line => {
  return { start, end: start + text.length, text, kind, block };
};
const pick = (of: Line, more: Partial<Pick> = {}): Pick => {
  return { ...of, reason: { kind: "central" }, liked: false, rank: 0, ...more };
};
const heading = (start: number, text: string, level = 2, folded = false): Heading => {
  return { start, end: start + text.length, text, level, folded };
};
const texts = (picks: Pick[], headings: Heading[], unfolded: string[] = []) =>
  outline({ picks, headings }, unfolded).map(({ lines }) => lines.map(({ text }) => text));
const markdown = (picks: Pick[], headings: Heading[] = [], answers: Answer[] = [], url?: string) =>
  toMarkdown("T", url, { sections: outline({ picks, headings }), unit: "sentence", summary: { answers } });

test("a heading that is a question, and a pick that is another's context, come once", () => {
  const [question, first] = [line(0, "Why oak?", "heading"), line(10, "It swells.")];
  const picks = [
    pick(first, { context: [question] }),
    pick(line(30, "That seals it."), { context: [question, first] }),
  ];
  expect(texts(picks, [heading(0, "Why oak?")])).toEqual([["Why oak?", "It swells.", "That seals it."]]);
});

test("each section unfolds on its own, with its folded subsections", () => {
  const headings = [heading(0, "Gates"), heading(40, "Oak", 3, true), heading(80, "Water", 2, true)];
  const picks = [
    pick(line(10, "Gates leak.")),
    pick(line(50, "Oak rots."), { folded: true, context: [line(62, "But slowly.")] }),
    pick(line(90, "It falls."), { folded: true }),
  ];
  const [gates = "", water = ""] = outline({ picks, headings }).map(({ key }) => key);
  expect(texts(picks, headings)).toEqual([["Gates", "Gates leak."], ["Water"]]);
  expect(texts(picks, headings, [water])[1]).toEqual(["Water", "It falls."]);
  expect(texts(picks, headings, [gates])).toEqual([
    ["Gates", "Gates leak.", "Oak", "Oak rots.", "But slowly."],
    ["Water"],
  ]);
});

test("with no heading in sight the summary unfolds as a whole", () => {
  const picks = [pick(line(0, "Locks are old.")), pick(line(50, "Oak rots."), { folded: true })];
  const headings = [heading(40, "Oak", 2, true)];
  expect(texts(picks, headings)).toEqual([["Locks are old."]]);
  expect(texts(picks, headings, [""])).toEqual([["Locks are old.", "Oak", "Oak rots."]]);
});

test("whatever overlaps, every letter of the picks and their context shows once, in order", () => {
  const text = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const part = (start: number, length: number) => line(start, text.slice(start, start + length));
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const picks = [0, 10, 20, 30, 40].map((at) =>
      pick(part(at + random(4), 1 + random(5)), {
        folded: !random(3),
        context: Array.from({ length: random(3) }, () => part(random(45), 1 + random(20))),
      }),
    );
    const shown = picks.filter(({ folded }) => !folded);
    const wanted = shown.flatMap((each) => [each, ...(each.context ?? [])]).map((each) => each.text);
    const letters = [...text].filter((letter) => wanted.join("").includes(letter)).join("");
    expect(texts(picks, []).flat().join(""), `seed ${seed}`).toBe(letters);
    expect(picksOf(outline({ picks, headings: [] }))).toEqual(shown);
  }
});

test("keywords of one paragraph do not run together", () => {
  const picks = [pick(line(0, "lock", "paragraph", 0)), pick(line(5, "gate", "paragraph", 0))];
  expect(blocksOf(outline({ picks, headings: [] })[0]?.lines ?? [], "keyword")).toHaveLength(2);
});

test("the copy has headings, paragraphs with their gaps, lists, tables and fenced code", () => {
  const picks = [
    pick(line(10, "Gates leak.", "paragraph", 1), { main: true }),
    pick(line(22, "Oak rots.", "paragraph", 1)),
    pick(line(60, "Steel lasts.", "paragraph", 1)),
    pick(line(110, "Take:"), { context: [line(120, "oak", "item"), line(130, "tar", "item")] }),
    pick(line(160, "Oak | 25", "table"), { context: [line(140, "Wood | Years", "table")] }),
    pick(line(200, "a = 1\n```\n  <b>", "code")),
  ];
  expect(markdown(picks, [heading(0, "Gates"), heading(100, "# Parts", 4)]).split("\n\n")).toEqual([
    "# T",
    "## Gates",
    "**Main point:** Gates leak. Oak rots. … Steel lasts.",
    "### \\# Parts",
    "Take:",
    "- oak\n- tar",
    "| Wood | Years |\n| --- | --- |\n| Oak | 25 |",
    "````\na = 1\n```\n  <b>\n````",
    "Source: T\n",
  ]);
});

test("a page's text stays text in Markdown, and its address loses any password", () => {
  const picks = [pick(line(0, "1. ![a](b) <i>\n# c")), pick(line(50, "- `d` &amp; \uFFFC", "item"))];
  expect(markdown(picks, [], [], "https://me:secret@example.org/a b").split("\n\n")).toEqual([
    "# T",
    "1\\. !\\[a\\](b) \\<i\\> \\# c",
    "- \\- \\`d\\` \\&amp; \\[formula\\]",
    "Source: <https://example.org/a%20b>\n",
  ]);
});

test("a thread's answers are copied as text, even without picks", () => {
  expect(markdown([], [], [{ comment: "c1", author: "# a_b", text: "Use <b>." }])).toBe(
    "# T\n\n## Best answers\n\n- \\# a\\_b: Use \\<b\\>.\n\nSource: T\n",
  );
});
