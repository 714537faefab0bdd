import { expect, test } from "vitest";
import type { LineData } from "../src/messages";
import { flightsBetween, neighbour } from "../src/shared/stepper";
import { type Drawn, FrameCache } from "../src/viewer/frames";

const LINES = [0, 1, 1, 1, 2, 2, 3, 3, 3, 3, 3].map(
  (turn, step): LineData => ({
    turn,
    mover: "P1",
    sentence: "",
    rules: [],
    is_key: false,
    flights: [[`R${step}`, "deck", "hands:P1"]],
  }),
);

test("a step by turn lands where a turn closes, and stays inside the game", () => {
  expect([0, 3, 4, 10].map((from) => neighbour(LINES, from, 1, "turn"))).toEqual([3, 5, 5, 10]);
  expect([10, 5, 2, 0].map((from) => neighbour(LINES, from, -1, "turn"))).toEqual([5, 3, 0, 0]);
});

test("going back flies the cards home in the opposite order, and a long jump flies none", () => {
  expect(flightsBetween(LINES, 3, 1)).toEqual([
    ["R3", "hands:P1", "deck"],
    ["R2", "hands:P1", "deck"],
  ]);
  expect(flightsBetween(LINES, 0, 10)).toBeNull();
});

test("a frame is asked for once, and again only when it has been forgotten", () => {
  const cache = new FrameCache(999);
  expect(cache.missing([-1, 0, 0, 1, 1000])).toEqual([0, 1]);
  expect(cache.missing([0, 1, 2])).toEqual([2]);
  const steps = Object.fromEntries(Array.from({ length: 1000 }, (_, step) => [step, [] as unknown as Drawn]));
  cache.keep({ steps, art: {} });
  expect(cache.missing([0, 999])).toEqual([0]);
});
