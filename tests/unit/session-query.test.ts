import { expect, test } from "vitest";

import type { Candidate } from "../../extension/wire/answers";
import { stretchToKeep } from "../../extension/panel/answer/candidate";
import { pageOf, World } from "../support/sessions";

const watched = (page = pageOf("A")) => new World().show(page).send({ type: "watched", change: 1 }).settle();
const ask = (world: World, text: string) => world.send({ type: "ask", text });
const scrolls = ({ effects }: World) =>
  effects.flatMap((each) => (each.type === "reveal-quote" ? [each.quote.text] : []));
const LAST = ["Sentence 19 of A.", "Sentence 18 of A.", "Sentence 17 of A."];

test("an answer is scrolled to and drawn privately, and Enter goes round its candidates", () => {
  const world = watched();
  expect(ask(world, "Why?").view.answer.status).toBe("working");
  expect([world.settle().page.drawn.answer, world.page.painted]).toEqual([[LAST[0]], []]);
  for (const next of [1, 2, 0]) expect(ask(world, "Why?").page.drawn.answer).toEqual([LAST[next]]);
  world.send({ type: "go-to-candidate", index: -1 });
  expect(scrolls(world)).toEqual([...LAST, LAST[0], LAST[2]]);
  expect([world.questions("answer").length, world.questions().length]).toEqual([1, 1]);
  expect([ask(world, "").view.answer.status, world.page.drawn.answer]).toEqual(["none", undefined]);
});

test("the closest passages are marked only when the reader goes to one", () => {
  const world = ask(watched(), "Unanswered?").settle();
  expect([world.page.drawn.answer, scrolls(world)]).toEqual([[], []]);
  expect(world.send({ type: "go-to-candidate", index: 0 }).page.drawn.answer).toEqual([LAST[0]]);
});

test.each(["profile-changed", "library-changed"] as const)("the library's answer goes at %s", (type) => {
  const world = ask(watched(), "Unanswered?");
  const question = world.questions("answer")[0]!;
  const source = { link: "", url: "", site: "", title: "", is_pdf: false };
  const library = { kind: "note", text: "A secret.", is_likely: true, ...source } as const;
  const reply = { type: "answered", id: 1, revision: question.revision, found: false } as const;
  world.send({ type: "answer", question, outcome: { value: { ...reply, candidates: [], library } } });
  expect(JSON.stringify(world.view)).toContain("A secret.");
  expect(JSON.stringify(world.send({ type }).view)).not.toContain("A secret.");
  expect([world.view.answer.status, world.questions("answer").length]).toEqual(["ready", 2]);
});

test("the library is not asked from a private window", () => {
  const requestOn = (page = pageOf("A")) =>
    ask(watched(page), "Why?").settle().questions("answer")[0]?.request;
  expect([requestOn(), requestOn(pageOf("A", "private"))]).toMatchObject([
    { library: true },
    { library: false },
  ]);
});

test("a topic steers the summary until a question takes its place", () => {
  const world = ask(watched(), "gates").settle();
  const focus = () => (world.questions().at(-1)?.request as { focus?: string }).focus;
  expect([focus(), world.view.answer.status, world.view.wishes.pressed]).toEqual(["gates", "none", false]);
  ask(world, "Why?").settle();
  expect([focus(), world.view.answer.status]).toEqual([undefined, "ready"]);
});

test("questions work with the paper's method and with panel only, which marks nothing", () => {
  const world = ask(watched().configure({ summaryMethod: "paper", panelOnly: true }), "Why?").settle();
  expect([world.view.answer.status, world.page.drawn, scrolls(world)]).toEqual(["ready", {}, [LAST[0]]]);
});

test("a private page is held for its question alone, and let go with it", () => {
  const world = ask(watched(pageOf("A", "blocked")), "Why?").settle();
  const topics = world.effects.flatMap((each) => (each.type === "ask" ? [each.question.topic] : []));
  expect([topics, world.hostPage?.record, world.page.drawn.answer]).toEqual([["answer"], false, [LAST[0]]]);
  expect(ask(world, "").hostPage).toBeUndefined();
  expect(ask(world, "gates").settle().listed).toHaveLength(3);
  expect(world.send({ type: "press" }).settle().hostPage).toBeUndefined();
});

test("a late reply to an older question, or about the last page, is dropped", () => {
  const world = ask(ask(watched(), "Why?"), "Unanswered?").settle();
  expect([world.view.answer, scrolls(world)]).toMatchObject([{ reply: { found: false } }, []]);
  ask(world, "Why?").show(pageOf("B")).settle();
  expect([world.view.answer.status, world.view.wishes.query, scrolls(world)]).toEqual(["none", "", []]);
});

test("when the page changes the marked candidate stays, and nothing scrolls", () => {
  const world = ask(ask(watched(), "Why?").settle(), "Why?");
  world.show({ ...world.page, sentences: [...world.page.sentences, "A new ending."] }).settle();
  expect([world.view.wishes.candidate, world.page.drawn.answer]).toEqual([2, [LAST[1]]]);
  expect(scrolls(world)).toHaveLength(2);
});

test("a failure waits for the reader to try again, and too long a text is never sent", () => {
  const world = ask(watched(), "Why?");
  const outcome = { fault: { code: "host_stopped", message: "" } } as const;
  world.send({ type: "answer", question: world.questions("answer")[0]!, outcome });
  expect(world.send({ type: "host-ready" }).settle().view.answer.status).toBe("failed");
  expect(ask(world, "Why?").settle().view.answer.status).toBe("ready");
  expect(ask(world, "?".repeat(501)).view.answer.status).toBe("too-long");
  expect(world.questions("answer")).toHaveLength(2);
});

test.each([
  [0, [0, 10]],
  [1, [50, 80]],
  [3, [50, 80]],
])("what is kept around line %i has no gap", (best, span) => {
  const places = [
    [0, 10],
    [50, 60],
    [61, 70],
    [72, 80],
  ];
  const lines = places.map(([start, end]) => ({ start, end, text: "", kind: "table", block: 0 }));
  expect(stretchToKeep({ lines, best, heading: "" } as Candidate)?.span).toEqual(span);
});
