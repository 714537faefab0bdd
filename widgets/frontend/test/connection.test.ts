import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Connection } from "../src/shared/connection";
import { node, TestLine } from "./line";

const VIEWER = node("viewer", { step: 0, jumps: 0 }, { scene: 7 });
let line: TestLine;
let connection: Connection;

beforeEach(() => {
  vi.useFakeTimers();
  line = new TestLine();
  connection = new Connection(line);
  line.reply({ revision: 3, nodes: { "": VIEWER } });
});
afterEach(() => vi.useRealTimers());

test("an update changes only the keys that it holds", () => {
  line.update(4, { "": node("viewer", { step: 5 }) });
  expect(connection.nodes.get("")?.state).toEqual({ step: 5, jumps: 0 });
});

test("a new controller at a path inherits nothing, and one that is gone is dropped", () => {
  line.update(4, { "": node("table", { warns: true }, { serial: 2 }) });
  expect(connection.nodes.get("")?.state).toEqual({ warns: true });
  line.update(5, { "": null });
  expect(connection.nodes.size).toBe(0);
});

test("after a missed update it asks for everything, and an old update is ignored", () => {
  line.update(5, { "": node("viewer", { step: 5 }) });
  expect(line.sent.at(-1)?.hello).toBe(3);
  expect(connection.nodes.get("")?.state.step).toBe(0);
  line.reply({ revision: 5, nodes: { "": node("viewer", { step: 5, jumps: 1 }) } });
  line.update(4, { "": node("viewer", { step: 4 }) });
  expect(connection.nodes.get("")?.state).toEqual({ step: 5, jumps: 1 });
});

test("a request names the scene that the user saw, and gets its own reply only", async () => {
  const answer = connection.ask("", VIEWER, "frames", { steps: [1] });
  expect(line.sent.at(-1)).toMatchObject({ to: "", serial: 1, scene: 7, do: "frames", with: { steps: [1] } });
  line.deliver({ reply: "another browser's", result: "theirs" });
  line.reply("mine");
  expect(await answer).toBe("mine");
});

test("an unanswered request shows as busy, then as silent, until Python is heard", () => {
  connection.ask("", VIEWER, "finish", {});
  const after = (ms: number) => vi.advanceTimersByTime(ms) && connection.health;
  expect([after(100), after(1000), after(12_000)]).toEqual(["well", "busy", "silent"]);
  line.reply(null);
  expect(after(60_000)).toBe("well");
});

test("a panel that waits behind a long cell shows its snapshot and does not complain", () => {
  const waiting = new Connection(new TestLine(), { revision: 0, nodes: { "": VIEWER } });
  vi.advanceTimersByTime(60_000);
  expect([waiting.health, waiting.nodes.get("")]).toEqual(["well", VIEWER]);
});

test("a lost line ends what was waiting, and one that is back is greeted", async () => {
  const answer = connection.ask("", VIEWER, "finish", {});
  line.setLost(true);
  expect([await answer, await connection.ask("", VIEWER, "finish", {})]).toEqual([null, null]);
  expect(connection.health).toBe("lost");
  line.setLost(false);
  expect([connection.health, line.sent.at(-1)?.hello]).toEqual(["well", 3]);
});
