import { expect, test } from "vitest";
import { fitted } from "../src/explorer/plot";
import { roomFor } from "../src/shared/room";
import { bestFit } from "../src/shared/table";

const SHAPES = [
  { body: "wide", width: 900, height: 300 },
  { body: "classic", width: 700, height: 450 },
  { body: "tall", width: 370, height: 400 },
];

test.each([
  [950, 320, "wide"],
  [1400, 900, "classic"],
  [390, 420, "tall"],
  [300, 300, "tall"],
])("a box of %d by %d gets the %s shape", (width, height, shape) => {
  expect(bestFit(SHAPES, width, height).body).toBe(shape);
});

test("a panel fits a laptop's notebook, stands upright on a phone and grows on a projector", () => {
  expect(roomFor(950, 529, "notebook").height).toBeLessThan(529);
  expect(roomFor(390, 664, "app")).toEqual({ height: 664, zoom: 1, isTall: true });
  expect(roomFor(1920, 1080, "app").zoom).toBeGreaterThan(1.4);
});

test("a chart takes its box's size, and the cursor leaves Python's layout as it was", () => {
  const plot = { title: "Scores", subtitle: "", traces: [], layout: { width: 700, shapes: [], legend: {} } };
  const layout = fitted(plot, 12, 1200, 400, { color: "black", size: 12 });
  expect(layout).toMatchObject({ width: 1200, height: 400, shapes: [{ x0: 12, visible: true }] });
  expect(plot.layout).toEqual({ width: 700, shapes: [], legend: {} });
});
