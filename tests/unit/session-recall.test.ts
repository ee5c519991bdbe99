import { expect, test } from "vitest";

import { badgeOf } from "../../extension/background/badge";
import { narrowed, outline } from "../../extension/messages/outline";
import { describeDay, describeEarlier } from "../../extension/panel/recall/wording";
import { summaryOf } from "../support/host-replies";
import { pageOf, World } from "../support/sessions";

const PRESS = { type: "press" } as const;
const WATCH = { type: "watched", change: 1 } as const;

const reading = (page = pageOf("A")) =>
  Object.assign(new World(), { added: [10], elsewhere: ["Kept elsewhere."] })
    .show(page)
    .settle();
const badge = (world: World) => world.session.news?.passedOver;

test("with no panel the badge follows the reading, at the cost of one question, and nothing is drawn", () => {
  const world = reading();
  expect([badge(world.skip(1, 2)), badge(world.skip(2)), badge(world.skip())]).toEqual([2, 1, 0]);
  world.configure({ ratio: 0.5 }).settle();
  const asked = ["memory", "summary", "related"].map((topic) => world.questions(topic).length);
  expect([asked, world.page.drawn, world.page.painted]).toEqual([[1, 0, 0], {}, []]);
  expect(world.send(WATCH).settle().questions("memory").at(-1)?.request).toMatchObject({ ratio: 0.5 });
});

test("a host that was given the page again is asked again", () => {
  const world = reading().send({ type: "host-lost", isDown: false });
  expect(badge(world.show(world.page).settle().skip(1))).toBe(1);
});

test("news of a text that has since changed is dropped", () => {
  const world = reading().skip(1);
  const { memory } = world.view;
  world.skip().show(pageOf("B")).settle();
  expect(memory && badge(world.send({ type: "memory", memory }))).toBe(0);
});

test("only key points count, and none while recording is paused", () => {
  const world = reading().skip(1);
  expect(badge(world.configure({ unit: "keyword" }))).toBe(0);
  expect(badge(world.configure({ unit: "sentence" }))).toBe(1);
  expect(badge(world.configure({ kappa: 0.8 }))).toBe(0);
  expect(badge(world.send(WATCH).settle())).toBe(1);
  world.page.unrecorded = "paused";
  expect([badge(world.announce()), world.view.memory]).toEqual([0, undefined]);
});

test("the keys step through what was passed over, until all of it is read", () => {
  const world = reading().send(WATCH).send(PRESS).settle().skip(0, 2);
  const { sentences } = world.page;
  world.send({ type: "wish", wishes: { onlyPassedOver: true } });
  const next = () => world.send({ type: "step", direction: "next" }).effects.at(-1);
  expect([next(), next()]).toMatchObject([0, 2].map((at) => ({ quote: { text: sentences[at] } })));
  expect(world.page.painted).toEqual(sentences.slice(0, 3));
  expect(world.skip().skip(1).view.wishes.onlyPassedOver).toBe(false);
});

test("a pick that is listed alone keeps its heading, and the context that another pick had been", () => {
  const { picks } = summaryOf(["Title.", "Cause.", "So this.", "Other."], "");
  const [title, cause, effect] = picks;
  if (!title || !cause || !effect) throw new Error("Too few picks.");
  const sections = outline({
    picks: [cause, { ...effect, context: [cause] }],
    headings: [{ ...title, level: 2 }],
  });
  const lines = narrowed(sections, new Set([effect.start])).flatMap(({ lines }) => lines);
  expect(lines.map(({ text, pick }) => [text, Boolean(pick)])).toEqual([
    ["Title.", false],
    ["Cause.", false],
    ["So this.", true],
  ]);
});

test.each([
  ["changed", 10],
  ["related", 19],
] as const)("the %s drawer is drawn only after a press, and while it is open", (drawer, sentence) => {
  const world = reading().send(WATCH).send({ type: "wish", wishes: { drawer } }).settle();
  expect(world.page.drawn).toEqual({});
  expect(world.send(PRESS).settle().page.drawn.recalled).toEqual([world.page.sentences[sentence]]);
  expect(world.send({ type: "watched", change: -1 }).page.drawn.recalled).toBeUndefined();
});

test.each(["library-changed", "profile-changed"] as const)(
  "%s takes what is related away at once",
  (type) => {
    const first = pageOf("A");
    const world = reading(first).send(WATCH).send(PRESS).settle();
    world.show(pageOf("B")).settle();
    expect(world.view.related?.items).toHaveLength(1);
    expect(world.send({ type }).view.related).toBeUndefined();
    expect(world.show(first).view.related).toBeUndefined();
    expect(world.settle().view.related?.items).toHaveLength(1);
  },
);

test("forgetting takes the memory of the page away at once", () => {
  const world = reading().skip(1).send({ type: "profile-changed" });
  expect([badge(world), world.view.memory]).toEqual([0, undefined]);
});

test.each([
  ["blocked", 1],
  ["private", 0],
] as const)(
  "after a press on a %s page the library is asked %i times, and the profile never",
  (unrecorded, times) => {
    const world = reading(pageOf("A", unrecorded)).send(WATCH).settle();
    expect(world.questions("related")).toEqual([]);
    world.send(PRESS).settle();
    expect([world.questions("related").length, world.questions("memory").length]).toEqual([times, 0]);
  },
);

test("what was passed over wins the badge, and the tooltip says what its number is", () => {
  expect(badgeOf({ passedOver: 1, kept: 2, threads: 0 })).toEqual({
    count: 1,
    words: "You passed over 1 key point.\nAlso on this page: 2 kept passages.",
  });
  expect(badgeOf({ passedOver: 0, kept: 2, threads: 1 })).toEqual({
    count: 3,
    words: "On this page: 2 kept passages, 1 thread elsewhere.",
  });
  expect(badgeOf({ passedOver: 0, kept: 0, threads: 0 })).toEqual({ count: 0, words: "" });
});

test("days are the calendar's, and a share is given roughly", () => {
  const at = (time: string) => new Date(time).getTime();
  const now = at("2026-03-10T00:30");
  const times = [
    "2026-03-10T00:00",
    "2026-03-09T23:50",
    "2026-03-04T12:00",
    "2026-03-03T12:00",
    "2025-12-24T12:00",
  ];
  expect(times.map((time) => describeDay(at(time), now))).toEqual([
    "today",
    "yesterday",
    "6 days ago",
    "on 3 Mar",
    "on 24 Dec 2025",
  ]);
  const said = (share_read: number) => describeEarlier({ last_read: now, share_read, finished: false }, now);
  expect([0.01, 0.42, 0.99].map(said)).toEqual([
    "You looked at this today",
    "You read 40% today",
    "You read this today",
  ]);
});
