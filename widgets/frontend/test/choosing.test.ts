import { expect, test } from "vitest";
import { factored } from "../src/course/quiz";
import type { Action } from "../src/messages";
import { modest } from "../src/shared/choosing";

const action = (verb: string, state: Action["state"]): Action => ({ label: verb, verb, target: null, state });

test("a move that needs no cards is bright only when there is nothing else", () => {
  const states = (actions: Action[]) => modest(actions, actions).map(({ state }) => state);
  expect(states([action("counter", "possible"), action("yield", "ready")])).toEqual(["possible", "possible"]);
  expect(states([action("counter", "idle"), action("yield", "ready")])).toEqual(["idle", "ready"]);
});

test("a quiz says once what all its choices share", () => {
  expect(factored(["loot P2 R9 with R7 B7", "loot P3 B8 with R7 B7"])).toEqual([
    "loot",
    ["P2 R9", "P3 B8"],
    "with R7 B7",
  ]);
  expect(factored(["take R1", "end"])).toEqual(["", ["take R1", "end"], ""]);
  expect(factored(["take R1"])).toEqual(["", ["take R1"], ""]);
});
