import { expect, test } from "vitest";

import { newSession } from "../../extension/background/session/state";
import { seeded } from "../support/seeded";
import { type FakePage, pageOf, World } from "../support/sessions";

const PRESS = { type: "press" } as const;
const WATCH = { type: "watched", change: 1 } as const;

const pressed = (page = pageOf("A")) => new World().show(page).send(WATCH).send(PRESS).settle();
const answered = ({ view: { answer, wishes } }: World) =>
  (answer.status === "ready" &&
    answer.reply.candidates[wishes.candidate ?? 0]?.lines.map(({ text }) => text)) ||
  [];
const edit = (world: World, sentences: string[]) => {
  const painted = world.page.painted.filter((text) => sentences.includes(text));
  return world.show({ ...world.page, sentences, painted }).settle();
};

test("a press paints the key points, and a second clears them but keeps the list", () => {
  const world = pressed();
  expect(world.page.painted).toEqual(world.page.sentences.slice(0, 3));
  world.send(PRESS).settle();
  expect([world.page.painted, world.listed.length]).toEqual([[], 3]);
});

test("the host is left to choose all that the user has not set", () => {
  const world = pressed();
  const request = () => JSON.parse(JSON.stringify(world.questions().at(-1)?.request)) as object;
  expect(request()).toMatchObject({ key_points: true });
  expect(Object.keys(request()).filter((name) => /^(ratio|count|kappa)$/.test(name))).toEqual([]);
  world.configure({ ratio: 0.3, kappa: 0 }).settle();
  expect(request()).toMatchObject({ key_points: true, ratio: 0.3, kappa: 0 });
});

test("unfolded picks are drawn privately, and the keys reach them only then", () => {
  const world = pressed();
  const { sentences } = world.page;
  const last = () => world.send({ type: "step", direction: "previous" }).effects.at(-1);
  expect(last()).toMatchObject({ quote: { text: sentences[2] } });
  world.send({ type: "wish", wishes: { unfolded: [""] } }).settle();
  expect([world.page.painted, world.page.drawn.picks]).toEqual([
    sentences.slice(0, 3),
    sentences.slice(3, 8),
  ]);
  expect([last(), last(), last()].at(-1)).toMatchObject({ quote: { text: sentences[7] } });
});

test("a press paints again even before the page has said that it cleared", () => {
  const world = pressed().send(PRESS).send(PRESS).settle();
  expect(world.page.painted).toHaveLength(3);
});

test("a press asks the host before the tab has answered, and only once", () => {
  const world = new World().show(pageOf("A")).settle().send(PRESS);
  expect(world.questions()).toHaveLength(1);
  expect(world.settle().questions()).toHaveLength(1);
});

test("an open panel lists a recorded page without painting it, and never sends a private one", () => {
  const world = new World().show(pageOf("A")).send(WATCH).settle();
  expect([world.listed.length, world.page.painted]).toEqual([3, []]);
  world.show(pageOf("bank", "blocked")).settle();
  expect([world.view.summary.status, world.hostPage]).toEqual(["none", undefined]);
});

test.each([null, "blocked"] as const)("going Back brings back that article's list (%s)", (unrecorded) => {
  const first = pageOf("A", unrecorded);
  const world = pressed(first).send({ type: "wish", wishes: { unfolded: [""] } });
  const before = world.settle().listed;
  world.show(pageOf("B")).send(PRESS).settle();
  expect(world.listed[0]).toContain("of B");
  const asked = world.questions().length;
  world.show(first).settle();
  expect([world.listed, first.painted, world.questions().length]).toEqual([
    before,
    before.slice(0, 3),
    asked,
  ]);
});

test("a press on one private page does not carry over to the next", () => {
  const world = pressed(pageOf("mail 1", "blocked"));
  expect(world.hostPage?.record).toBe(false);
  world.show(pageOf("mail 2", "blocked")).settle();
  expect([world.hostPage, world.page.painted]).toEqual([undefined, []]);
});

test("a press still works after an earlier one was never answered", () => {
  const world = new World().show(pageOf("A")).send(PRESS);
  world.pending.length = 0;
  world.send({ type: "loading" }).show(pageOf("B")).send(PRESS).settle();
  expect(world.page.painted).toHaveLength(3);
});

test("a late word from the page that has gone does not turn a press into a clearing", () => {
  const world = pressed().send({ type: "loading" }).announce().send({ type: "loaded" });
  world.page = pageOf("B");
  expect(world.send(PRESS).settle().page.painted).toHaveLength(3);
});

test("a probe that is answered late does not undo what the page has said since", () => {
  const world = new World().send(WATCH).show(pageOf("A"));
  expect(world.send({ type: "page", page: null, heard: 0 }).view.page?.visit).toBe("A");
});

test("when the text changes, the picks that are left stay and a removed one is replaced", () => {
  const world = pressed();
  const [first, , third, ...rest] = world.page.sentences;
  edit(world, ["A new opening.", "And another.", first, third, ...rest] as string[]);
  expect(world.listed).toEqual(["A new opening.", first, third]);
  expect(world.page.painted).toEqual(world.listed);
  expect(world.view.summary).toMatchObject({ summary: { sentences: 21 } });
});

test("a page that was pressed half loaded is summarised afresh", () => {
  const world = pressed(pageOf("A", null, 5));
  const added = pageOf("the rest").sentences;
  expect(edit(world, [...added, ...world.page.sentences]).listed).toEqual(added.slice(0, 4));
});

test("forgetting takes the list away at once, and brings a new one", () => {
  const world = pressed().send({ type: "profile-changed" });
  expect(world.view.summary.status).toBe("loading");
  expect(world.settle().listed).toHaveLength(3);
  expect(world.questions().at(-1)?.request).toMatchObject({ same_evidence: false });
});

test("comments that come after a press on a private page reach the host", () => {
  const world = pressed(pageOf("A", "blocked"));
  const sent = () => world.effects.filter((each) => each.type === "tell" && each.message.type === "page");
  world.show({ ...world.page, comments: "two" }).settle();
  expect([sent().length, world.questions("spots").length, world.questions().length]).toEqual([2, 2, 1]);
});

test("a dragged slider builds no queue, and a tab that nobody looks at does not follow it", () => {
  const world = pressed();
  const asked = world.questions().length;
  for (const ratio of [0.1, 0.2, 0.3, 0.4]) world.send({ type: "preview", options: { ratio } });
  const requests = world.settle().questions().slice(asked);
  expect(requests.map(({ request }) => request)).toMatchObject([
    { ratio: 0.1, same_evidence: true },
    { ratio: 0.4, same_evidence: true },
  ]);
  world.send({ type: "watched", change: -1 }).configure({ ratio: 0.05 });
  expect(world.questions()).toHaveLength(asked + 2);
});

test("paint from before a restart is left alone until a panel looks, and a press clears it", () => {
  const world = pressed();
  world.session = newSession(1, world.session.settings);
  const asked = world.questions().length;
  expect(world.announce().settle().questions()).toHaveLength(asked);
  expect(world.send(PRESS).settle().page.painted).toEqual([]);
});

test.each(["blocked", "private"] as const)("a %s page's address is not looked up unasked", (unrecorded) => {
  const world = new World().show(pageOf("A", unrecorded)).send(WATCH).settle();
  expect(world.questions("kept")).toEqual([]);
  expect(world.send(PRESS).settle().questions("kept")).toHaveLength(unrecorded === "blocked" ? 1 : 0);
});

test("a host that keeps losing the page ends in a failure, not a loop", () => {
  const world = new World().show(pageOf("A")).send(WATCH);
  const outcome = { fault: { code: "unknown_tab", message: "" } } as const;
  for (let question; (question = world.session.asking.summary);)
    world.send({ type: "answer", question, outcome });
  expect([world.view.summary.status, world.questions().length]).toEqual(["failed", 3]);
});

test.each(Array.from({ length: 10 }, (_, batch) => batch))(
  "random events keep the promises (%i)",
  { timeout: 60_000 },
  (batch) => {
    for (let seed = 30 * batch; seed < 30 * batch + 30; seed++) {
      const random = seeded(seed);
      const [world, history, asked] = [new World(), [] as FakePage[], new Set<string>()];
      world.added = [10];
      const request = () => asked.add(world.page.visit) && world;
      const steps: (() => unknown)[] = [
        // A press that is still on its way is for whichever page answers it.
        () => request().send(PRESS),
        () => request().send({ type: "wish", wishes: { spots: true } }),
        () => world.send({ type: "wish", wishes: { unfolded: random(2) ? [] : [""] } }),
        () => request().send({ type: "ask", text: ["", "gates", "Why?", "Unanswered?"][random(4)] ?? "" }),
        () => world.send({ type: "go-to-candidate", index: random(3) }),
        () => world.send({ type: "watched", change: world.session.watchers ? -1 : 1 }),
        () => {
          history.push(world.page);
          const page = pageOf(`page ${history.length}`, random(2) ? null : "blocked");
          if (world.session.press) asked.add(page.visit);
          world.send({ type: "loading" }).show(page).send({ type: "loaded" });
        },
        () => {
          const page = history[random(history.length)];
          if (page && world.session.press) asked.add(page.visit);
          if (page) world.show(page);
        },
        () => {
          const gone = world.page.sentences.splice(
            random(4),
            1,
            `Edit ${random(1e9)} of ${world.page.visit}.`,
          );
          world.page.painted = world.page.painted.filter((text) => !gone.includes(text));
          world.show(world.page);
        },
        () => world.configure({ panelOnly: !random(4), ratio: random(2) ? null : 0.2 }),
        () => world.send({ type: random(2) ? "profile-changed" : "rated" }),
        () => world.skip(random(6), random(6)),
        () => {
          const drawer = ([null, "changed", "related"] as const)[random(3)] ?? null;
          world.send({ type: "wish", wishes: { drawer, onlyPassedOver: !random(2) } });
        },
        () => {
          world.elsewhere = random(3) ? [`Kept ${random(1e9)}.`] : [];
          world.send({ type: random(2) ? "library-changed" : "profile-changed" });
        },
        () => {
          world.hostPage = undefined;
          world.send({ type: "host-lost", isDown: true }).send({ type: "host-ready" });
        },
        ...Array.from(
          { length: 6 },
          () => () => world.pending.splice(random(world.pending.length), 1)[0]?.(),
        ),
      ];
      for (let step = 0; step < 60; step++) {
        steps[random(steps.length)]?.();
        const { hostPage, page, listed } = world;
        const isOurs = (text: string) => text.endsWith(`of ${page.visit}.`);
        expect(listed.every(isOurs), `seed ${seed}: the list is this article's`).toBe(true);
        expect(answered(world).every(isOurs), `seed ${seed}: the answer is this article's`).toBe(true);
        const { related, memory } = world.view;
        for (const { here, text } of related?.items ?? []) {
          expect(isOurs(here), `seed ${seed}: what is related bears on this article`).toBe(true);
          expect(world.elsewhere, `seed ${seed}: nothing removed is shown`).toContain(text);
        }
        if (page.unrecorded) expect(memory, `seed ${seed}: a private page has no memory`).toBeUndefined();
        if (asked.has(page.visit)) continue;
        expect(page.drawn.recalled, `seed ${seed}: nothing is recalled in the page unasked`).toBeUndefined();
        expect(page.painted, `seed ${seed}: nothing is painted unasked`).toEqual([]);
        if (page.unrecorded)
          expect(hostPage, `seed ${seed}: nothing private is sent unasked`).toBeUndefined();
      }
      if (!world.session.watchers) world.send(WATCH);
      const { wishes, summary } = world.settle().view;
      const expected = wishes.pressed && !world.session.settings.panelOnly ? world.listed : [];
      const marked = [...world.page.painted, ...(world.page.drawn.picks ?? [])];
      expect(marked.sort(), `seed ${seed}: the page and the panel agree`).toEqual(expected.toSorted());
      const isMarked = wishes.candidate !== undefined && !world.session.settings.panelOnly;
      expect(world.page.drawn.answer ?? [], `seed ${seed}: the marked answer is the one shown`).toEqual(
        isMarked ? answered(world) : [],
      );
      const skipped = world.page.sentences.filter(
        (_, at) => !world.page.unrecorded && world.skipped.includes(at),
      );
      const count = world.listed.filter((text) => skipped.includes(text)).length;
      const counts = [world.view.passedOver.length, world.session.news?.passedOver];
      expect(counts, `seed ${seed}: the badge and the panel count what was skipped`).toEqual([count, count]);
      if (summary.status === "ready")
        expect(
          world.view.related?.items.map(({ text }) => text),
          `seed ${seed}`,
        ).toEqual(world.elsewhere);
      expect(world.view.answer.status, `seed ${seed}`).not.toBe("working");
      expect(summary.status, `seed ${seed}`).not.toBe("loading");
      for (const text of world.listed) expect(world.page.sentences, `seed ${seed}`).toContain(text);
    }
  },
);

test.each([
  ["few", [true]],
  ["many", [true, false]],
])("%s comments are asked about quickly, and again only after a partial answer", (comments, quick) => {
  const world = pressed({ ...pageOf("A"), comments });
  const asked = () => world.questions("spots").map(({ request }) => "quick" in request);
  expect(asked()).toEqual(quick);
  world.announce().settle();
  expect(asked()).toEqual(quick);
  world.show({ ...world.page, comments: `${comments} and one` }).settle();
  expect(asked()).toEqual([...quick, ...quick]);
});

test("no partial answer replaces a list that is being read, unless other feedback is pasted", () => {
  const world = pressed({ ...pageOf("A"), comments: "many good" });
  const asked = () => world.questions("spots").map(({ request }) => "quick" in request);
  world.show({ ...world.page, comments: "many good and one" }).settle();
  expect(asked()).toEqual([true, false, false]);
  world.send({ type: "wish", wishes: { feedback: "Why so?" } }).settle();
  expect(asked().slice(3)).toEqual([true, false]);
});
