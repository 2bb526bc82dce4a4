/** The session against an engine that answers only when the test says so. */

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { failure, Outage } from "../src/pages/workbench/engine/engine";
import { Session } from "../src/pages/workbench/state/session";
import {
  newWork,
  questionOf,
  withChanges,
  withSetting,
  withSource,
} from "../src/pages/workbench/state/work";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function offer(position = "heap(0..9)") {
  return {
    question: { view: "table", position, of: "grundy" },
    controls: ["position", "of"],
    quantities: ["grundy", "winner"],
  };
}

function outline(params = {}) {
  return {
    kind: "outline",
    params: Object.entries(params).map(([name, value]) => ({ name, value })),
    names: [{ name: "heap", is_state: true }],
    offers: [offer()],
  };
}

function start(work = newWork({ rules: "a" })) {
  const asked = [];
  const request = (request, onInterim, signal) =>
    new Promise((resolve, reject) => asked.push({ request, onInterim, signal, resolve, reject }));
  const session = new Session({ request }, work, () => {});
  session.ask();
  const pending = async () => {
    await vi.runAllTimersAsync();
    return asked.at(-1);
  };
  const answer = async (...messages) => {
    for (const message of messages) (await pending()).resolve(message);
    await pending();
  };
  const type = (rules) => session.edit(withSource(session.state.work, { rules }));
  return { session, asked, pending, answer, type };
}

const reply = (answer, kind = "reply") => ({ kind, answer });

test("a question's defaults follow the rules, but for what the user changed and may still choose", () => {
  const work = withChanges(newWork({}), "table", { of: "winner", sweep: "n=1..3" });
  expect(questionOf(work, offer("pile(0..5)"))).toEqual({
    view: "table",
    position: "pile(0..5)",
    of: "winner",
    minimise: false,
  });
  expect(questionOf(work, { ...offer(), quantities: ["grundy"] }).of).toBe("grundy");
  expect(questionOf(withChanges(work, "table", { of: undefined }), offer()).of).toBe("grundy");
});

test("a game in progress ends with the rules or the position that it was played in", () => {
  const work = newWork({});
  work.playing.moves = ["2"];
  expect(withSource(work, { rules: "b" }).playing.moves).toEqual([]);
  expect(withChanges(work, "play", { position: "b" }).playing.moves).toEqual([]);
  expect(withChanges(work, "table", { position: "b" }).playing.moves).toEqual(["2"]);
});

test("the views of one position share it, and a table keeps its own", () => {
  const playing = newWork({});
  playing.playing.moves = ["2"];
  const work = withChanges(playing, "winner", { position: "v(7)" });
  const asked = (work, view) =>
    questionOf(work, { ...offer(), question: { view, position: "usual" } }).position;
  expect(["play", "odds", "table"].map((view) => asked(work, view))).toEqual([
    "v(7)",
    "v(7)",
    "usual",
  ]);
  expect(work.playing.moves).toEqual([]);
  expect(asked(withChanges(work, "play", { position: undefined }), "winner")).toBe("usual");
});

test("a burst of keys asks once, and a new question needs no new outline", async () => {
  const { session, asked, answer, type } = start();
  for (const rules of ["ab", "abc"]) type(rules);
  await answer(outline(), reply(1));
  session.edit(withChanges(session.state.work, "table", { of: "winner" }));
  await answer(reply(2));
  expect(asked.map(({ request }) => `${request.kind} ${request.program.rules}`)).toEqual([
    "outline abc",
    "ask abc",
    "ask abc",
  ]);
});

test("a stale question is cancelled, and whatever it still says is ignored", async () => {
  const { session, pending, answer, type } = start();
  await answer(outline());
  const stale = await pending();
  type("b");
  expect(stale.signal.aborted).toBe(true);
  await answer(outline(), reply("new"));
  stale.onInterim(reply("old", "early"));
  stale.resolve(reply("old"));
  await pending();
  expect(session.state).toMatchObject({
    shown: { reply: { answer: "new" }, isStale: false },
    activity: { kind: "done" },
  });
});

test("an early answer shows at once, and stays when the rest is stopped", async () => {
  const { session, pending, answer } = start();
  await answer(outline());
  const asking = await pending();
  asking.onInterim({ kind: "progress", positions: 7 });
  expect(session.state.activity.positions).toBe(7);
  asking.onInterim(reply(0.5, "early"));
  session.stop();
  expect(asking.signal.aborted).toBe(true);
  expect(session.state.shown).toMatchObject({
    reply: { answer: 0.5 },
    isEarly: true,
    isStale: false,
  });
});

test("a range goes with its state, and an empty field asks what is suggested", async () => {
  const work = withChanges(newWork({ rules: "a" }), "table", { position: "heap(1..3)" });
  const { session, pending, answer, type } = start(work);
  await answer(outline(), reply(1));
  type("b");
  await answer({ ...outline(), names: [], offers: [offer("pile(0..5)")] });
  expect((await pending()).request.question.position).toBe("pile(0..5)");
  session.edit(withChanges(session.state.work, "table", { position: " " }));
  expect((await pending()).request.question.position).toBe("pile(0..5)");
});

test("a new start takes the place of a typed position, but not of a range", async () => {
  const changes = { winner: { position: "heap(12)" }, table: { position: "heap(0..5)" } };
  const { session, answer, type } = start({ ...newWork({ rules: "a" }), changes });
  const offers = [{ question: { view: "winner", position: "" }, controls: [] }, offer()];
  await answer({ ...outline(), offers, start: "heap(10)" }, reply(1));
  type("b");
  await answer({ ...outline(), offers, start: "heap(10)" }, reply(1));
  expect(session.state.work.changes).toEqual(changes);
  type("c");
  await answer({ ...outline(), offers, start: "heap(13)" });
  expect(session.state.work.changes).toEqual({ table: changes.table });
});

test("a question whose engine dies still has its command", async () => {
  const { session, pending, answer } = start();
  await answer(outline());
  const asking = await pending();
  asking.onInterim({ kind: "progress", positions: 0, recipe: { command: "gunbai solve nim" } });
  asking.resolve(failure("the engine stopped"));
  await pending();
  expect(session.state.failure.recipe.command).toBe("gunbai solve nim");
});

test("the last good answer outlasts a failure and an outage", async () => {
  const { session, pending, answer, type } = start();
  await answer(outline(), reply(1));
  const shown = { reply: { answer: 1 }, isStale: true };
  type("a(");
  await answer(failure("expected )"));
  expect(session.state).toMatchObject({ shown, failure: { message: "expected )" } });
  type("b");
  (await pending()).reject(new Outage("server"));
  await pending();
  expect(session.state).toMatchObject({ shown, failure: undefined, activity: { kind: "outage" } });
});

test("a setting is dropped once its param is gone or rewritten, even if the engine refuses it", async () => {
  const work = ["gone", "rewritten", "kept"].reduce(
    (work, name) => withSetting(work, name, "9"),
    newWork({ rules: "a" }),
  );
  const { session, pending, answer, type } = start(work);
  await answer(outline({ gone: "1", rewritten: "1", kept: "1" }), reply(1));
  type("b");
  const after = outline({ rewritten: "2", kept: "1" });
  await answer(failure("no param gone"), after, after);
  expect((await pending()).request).toMatchObject({
    kind: "ask",
    program: { settings: [{ name: "kept", value: "9" }] },
  });
  expect(session.state.work.source.settings).toHaveLength(1);
});

test("a faulty setting is reported, with its field still there to mend", async () => {
  const { session, answer } = start(withSetting(newWork({ rules: "a" }), "n", "("));
  await answer(failure("expected a value"), outline({ n: "1" }));
  expect(session.state).toMatchObject({
    failure: { message: "expected a value" },
    outline: { params: [{ name: "n" }] },
  });
});
