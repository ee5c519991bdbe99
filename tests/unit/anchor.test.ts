import { expect, test } from "vitest";

import { findEdited, findQuote, quoteOf } from "../../extension/content/anchor";
import { dimmedSpans } from "../../extension/content/skim";
import type { Span } from "../../extension/wire/page";
import { seeded } from "../support/seeded";

const spanIn = (text: string, words: string, from = 0): Span => {
  const start = text.indexOf(words, from);
  return [start, start + words.length];
};
const prose = (random: (bound: number) => number, words: number) =>
  Array.from({ length: words }, () => random(36 ** 4).toString(36)).join(" ");

test("equal wordings are told apart by their neighbours", () => {
  const text = "The tide turned. It was late. The ferry left. It was late. Nobody minded.";
  const quote = quoteOf(text, spanIn(text, "It was late.", 30));
  const longer = `A new opening of just the right length. ${text}`;
  expect(findQuote(longer, quote)).toEqual(spanIn(longer, "It was late.", 70));
});

test("an edited passage is found only where edits are allowed", () => {
  const text =
    "The harbour silts up. Willow roots hold wet soil better than concrete does. The river ran clear.";
  const quote = quoteOf(text, spanIn(text, "Willow roots hold wet soil better than concrete does."));
  const edited = text.replace("wet", "sodden");
  expect(findQuote(edited, quote)).toBeNull();
  expect(edited.slice(...findEdited(edited, quote)!)).toBe(
    "Willow roots hold sodden soil better than concrete does.",
  );
});

test("a passage that has gone is not put on its look-alike", () => {
  const [kept, other] = [
    "The northern line carried 4,100 people in May.",
    "The southern line carried 9,700 people in May.",
  ];
  const text = `Buses came first that year. ${kept} Fares rose, and nobody liked it much. ${other} Trams came last.`;
  expect(findEdited(text.replace(kept, ""), quoteOf(text, spanIn(text, kept)))).toBeNull();
  expect(
    findEdited(
      text.replace("Fares rose", "Prices fell") + " Fares rose",
      quoteOf(text, spanIn(text, "Fares rose")),
    ),
  ).toBeNull();
});

test("a passage outlasts any change around it, and is lost with its words", () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const [head, words, tail] = [
      prose(random, random(40)),
      prose(random, 10 + random(20)),
      prose(random, random(40)),
    ];
    const quote = quoteOf(`${head} ${words} ${tail}`, [head.length + 1, head.length + 1 + words.length]);
    const moved = `${prose(random, random(60))} ${words} ${prose(random, random(60))}`;
    for (const find of [findQuote, findEdited]) {
      expect(find(moved, quote), `seed ${seed}`).toEqual(spanIn(moved, words));
      expect(find(`${head} ${tail}`, quote), `seed ${seed}`).toBeNull();
    }
  }
});

test("skimming dims each character that is in no pick and no heading, once", () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const blocks = Array.from({ length: 8 }, (_, at) => ({
      start: at * 12,
      end: at * 12 + 10,
      kind: random(4) ? ("paragraph" as const) : ("heading" as const),
    }));
    const picks = Array.from({ length: random(6) }, () => random(90)).map((at): Span => [
      at,
      at + 1 + random(20),
    ]);
    const dimmed = dimmedSpans(blocks, picks);
    for (let at = 0; at < 100; at++) {
      const holds = ([start, end]: Span) => start <= at && at < end;
      const isBody = blocks.some(({ start, end, kind }) => kind !== "heading" && holds([start, end]));
      expect(dimmed.filter(holds).length, `seed ${seed}`).toBe(Number(isBody && !picks.some(holds)));
    }
  }
});

test("a passage from another program is found whatever its white space and quotation marks", () => {
  const words = "It’s “late”.\n\nThe ferry left.";
  const text = `The tide  turned.\n\n${words} Nobody minded.`;
  expect(findEdited(text, { text: `It's "late".The  ferry left.`, start: 0 })).toEqual(spanIn(text, words));
  const short = { text: "turned", start: 0, before: "The\ntide ", after: ". It’s" };
  expect(findEdited(text, short)).toEqual(spanIn(text, "turned"));
  expect(findEdited(text, { ...short, before: "Another page " })).toBeNull();
});

const inlet = (side: string) =>
  `At the ${side} inlet the nitrate level stayed below the legal limit in every sample.`;
const [BOAT, DUCKS] = [
  "We sampled this inlet once a week from a small boat.",
  "Nothing else was found in the water there.",
];
const section = (side: string) => [`The ${side} inlet`, BOAT, inlet(side), DUCKS].join("\n\n");
const POND = ["The pond is green in August.", section("north"), section("south"), "Reeds help."].join("\n\n");
const foundIn = (later: string, earlier: string, words: string) => {
  const span = findEdited(later, quoteOf(earlier, spanIn(earlier, words)));
  return span && later.slice(...span);
};

test("a look-alike with the same neighbours is not taken for a passage that has gone", () => {
  for (const side of ["north", "south"]) {
    for (const gone of [inlet(side), section(side)]) {
      for (const instead of ["", "These results were withdrawn."]) {
        expect(foundIn(POND.replace(gone, instead), POND, inlet(side)), gone).toBeNull();
      }
    }
  }
  const routes = [3, 12, 27, 30].map(
    (route) => `Route ${route} leaves the station every ten minutes on weekdays.`,
  );
  for (const gone of routes) {
    const left = routes.filter((each) => each !== gone);
    expect(foundIn(left.join(" "), routes.join(" "), gone), gone).toBeNull();
  }
});

test("small edits are followed, at either end too, and beside a look-alike", () => {
  const kept = "Willow roots held 40 tonnes of wet soil better than the concrete did";
  const text = `The harbour silts up every year. ${kept}. The river ran clear by the spring.`;
  for (const [old, now] of [
    ["Willow", "Alder"],
    ["did", "could"],
    ["40", "45"],
    ["wet ", ""],
  ] as const) {
    const edited = kept.replace(old, now);
    expect(foundIn(text.replace(kept, edited), text, kept)).toBe(edited);
  }
  const respelt = kept.replace("concrete", "concret");
  expect(foundIn(`Another start. ${respelt}. The river ran clear by the spring.`, text, kept)).toBe(respelt);
  const [pond, reworded] = [POND.replace(`\n\n${DUCKS}`, ""), inlet("north").replace("stayed", "remained")];
  expect(foundIn(pond.replace(inlet("north"), reworded), pond, inlet("north"))).toBe(reworded);
});
