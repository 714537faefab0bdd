import { expect, test } from "vitest";
import { svgElement } from "../src/shared/art";
import { Felt, type Spot } from "../src/shared/felt";

// The two R7 lie on one another, as in a large hand.
const CARDS = [
  ["hands:P1", "R7", 0],
  ["hands:P1", "R7", 0],
  ["hands:P1", "B1", 30],
  ["display", "R7", 90],
  ["hands:P2", "?", 150],
] as const;

function table() {
  const svg = document.body.appendChild(svgElement("svg", {})) as SVGSVGElement;
  const heard: Spot[][] = [];
  const felt = new Felt(svg, (picks) => heard.push(picks));
  const body = CARDS.map(
    ([place, card, x]) => `<g data-place="${place}" data-card="${card}" transform="translate(${x} 0)"></g>`,
  ).join("");
  felt.show({ width: 300, height: 100, body }, null, ({ dataset }) => (dataset.card === "?" ? undefined : "a card"));
  const cards = [...svg.querySelectorAll<SVGElement>("[data-card]")];
  const send = (at: number, event: Event) => cards[at]?.dispatchEvent(event);
  return {
    felt,
    cards,
    heard,
    click: (at: number) => send(at, new MouseEvent("click", { bubbles: true })),
    press: (at: number, key: string) => send(at, new KeyboardEvent("keydown", { key, bubbles: true })),
  };
}

test("each click on a stack picks one more, and the next puts all back", () => {
  const { click, heard } = table();
  for (const at of [1, 1, 1]) click(at);
  expect(heard.map((picks) => picks.length)).toEqual([1, 2, 0]);
});

test("a card is picked with its place, and a back cannot be picked", () => {
  const { click, heard } = table();
  click(4);
  click(3);
  expect(heard).toEqual([[["display", "R7"]]]);
});

test("the cards are one tab stop, and keys move and pick", () => {
  const { cards, press, heard } = table();
  press(0, "ArrowDown");
  expect(cards.map((card) => card.getAttribute("tabindex"))).toEqual(["-1", "-1", "-1", "0", null]);
  press(3, "Enter");
  press(3, "Escape");
  expect(heard).toEqual([[["display", "R7"]], []]);
});

test("a mark goes to the picked copy, and never to its twin in another place", () => {
  const { felt, cards, click } = table();
  const lit = () => cards.map((card) => card.classList.contains("lit"));
  click(0);
  felt.mark("lit", [["hands:P1", "R7"]]);
  expect(lit()).toEqual([false, true, false, false, false]);
  felt.mark("lit", [["hands:P1", "R7"]], true);
  expect(lit()).toEqual([true, true, false, false, false]);
});
