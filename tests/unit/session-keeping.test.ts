import { expect, test } from "vitest";

import { seeded } from "../support/seeded";
import { pageOf, World } from "../support/sessions";

const PRESS = { type: "press" } as const;
const PASSAGE = "Sentence 9 of A.";

test("a kept passage is stored and drawn, and on return is only announced until a press", () => {
  const world = new World().show(pageOf("A")).settle().keep(PASSAGE).settle();
  expect(world.library).toMatchObject([{ text: PASSAGE, lesson: { unprompted: true } }]);
  expect(world.page.drawn.kept).toEqual([PASSAGE]);
  world.show(pageOf("B")).settle();
  expect(world.session.news?.kept).toBe(0);
  world.show(pageOf("A")).settle();
  expect([world.page.drawn, world.session.news?.kept]).toEqual([{}, 1]);
  expect(world.send(PRESS).settle().page.drawn.kept).toEqual([PASSAGE]);
});

test("a passage is stored although its tab closes while the host is given the page", () => {
  const world = new World()
    .show(pageOf("A"))
    .settle()
    .send({ type: "host-lost", isDown: false })
    .keep(PASSAGE);
  world.pending.shift()?.();
  world.send({ type: "closed" }).settle();
  expect(world.library).toMatchObject([{ text: PASSAGE, lesson: undefined }]);
});

test("a passage that is too long is refused with its limit", () => {
  const sentences = ["word ".repeat(2001) + "end."];
  const world = new World()
    .show({ ...pageOf("A"), sentences })
    .keep(sentences.join())
    .settle();
  expect([world.library, world.outcomes.get(1)]).toEqual([
    [],
    { refusal: expect.stringContaining("10,000") as string },
  ]);
});

test("personal picks are drawn privately, and stay apart when the text changes", () => {
  const world = Object.assign(new World(), { hasHistory: true });
  world.show(pageOf("A")).send(PRESS).settle();
  const { sentences } = world.page;
  world.show({ ...world.page, sentences: ["A new opening.", ...sentences] }).settle();
  expect(world.page.painted).toEqual(sentences.slice(0, 3));
  expect([world.listed, world.page.drawn.picks]).toEqual([sentences.slice(5, 8), sentences.slice(5, 8)]);
});

const SEEDS = Array.from({ length: 80 }, (_, seed) => seed);
const PATIENT = { timeout: 60_000 };

test("random keeping ends in one outcome each, and sends nothing that it should not", PATIENT, () => {
  for (const seed of SEEDS) {
    const [random, world] = [seeded(seed), new World().show(pageOf("first"))];
    const pages = [world.page];
    const steps: (() => unknown)[] = [
      () => world.keep(world.page.sentences[random(20)] ?? ""),
      () => {
        const page = pageOf(`page ${pages.length}`, ([null, null, "blocked", "private"] as const)[random(4)]);
        pages.push(page);
        world.send({ type: "loading" }).show(page).send({ type: "loaded" });
      },
      () => {
        world.page.sentences[random(20)] = `Edit ${random(1e9)} of ${world.page.visit}.`;
        world.show(world.page);
      },
      () => (world.isDiskFull = !random(4)),
      () => {
        world.hostPage = undefined;
        world.send({ type: "host-lost", isDown: true }).send({ type: "host-ready" });
      },
      ...Array.from({ length: 4 }, () => () => world.pending.splice(random(world.pending.length), 1)[0]?.()),
    ];
    for (let step = 0; step < 50; step++) {
      steps[random(steps.length)]?.();
      if (world.page.unrecorded)
        expect(world.hostPage, `seed ${seed}: only the passage is sent`).toBeUndefined();
    }
    const finished = world.settle().effects.filter(({ type }) => type === "finish-keeping");
    expect([finished.length, world.outcomes.size, world.session.keeping], `seed ${seed}`).toEqual([
      world.tickets,
      world.tickets,
      [],
    ]);
    const successes = [...world.outcomes.values()].filter((outcome) => "uuid" in outcome);
    expect(world.library, `seed ${seed}: what is called kept is stored`).toHaveLength(successes.length);
    for (const { text, title, lesson } of world.library) {
      const unrecorded = pages.find(({ visit }) => visit === title)?.unrecorded;
      expect(text, `seed ${seed}: it is stored under its own page`).toContain(`of ${title}.`);
      expect(unrecorded, `seed ${seed}`).not.toBe("private");
      if (unrecorded) expect(lesson, `seed ${seed}: it teaches nothing`).toBeUndefined();
      if (lesson) expect(lesson.revision, `seed ${seed}: the lesson is from its page`).toContain(text);
    }
  }
});

test("at every random step, the page can tell a reader from a stranger by nothing", PATIENT, () => {
  for (const seed of SEEDS) {
    const reader = Object.assign(new World(), { hasHistory: true });
    const kept = { type: "keep", text: PASSAGE, before: "", after: "", start: 0, lang: "en" } as const;
    reader.library.push({ ...kept, url: "https://example.org/A", title: "A" });
    const [readers, strangers] = [reader, new World()].map((world) => {
      const [random, pages] = [seeded(seed), [pageOf("A"), pageOf("B")] as const];
      const steps: (() => unknown)[] = [
        () => world.send(PRESS),
        () => world.send({ type: "wish", wishes: { unfolded: random(2) ? [] : [""], skim: !random(3) } }),
        () => world.send({ type: "watched", change: world.session.watchers ? -1 : 1 }),
        () => world.show(pages[random(3) ? 0 : 1]),
        () => world.page.sentences.unshift(`Edit ${random(1e9)}.`) && world.show(world.page),
        () => world.send({ type: random(2) ? "profile-changed" : "rated" }),
        () => world.keep(world.page.sentences[random(20)] ?? ""),
        ...Array.from({ length: 5 }, () => () => world.pending.shift()?.()),
      ];
      world.show(pages[0]);
      return Array.from({ length: 50 }, () => {
        steps[random(steps.length)]?.();
        return JSON.stringify([world.page.painted, Object.keys(world.page.drawn)]);
      });
    });
    expect(readers, `seed ${seed}`).toEqual(strangers);
  }
});
