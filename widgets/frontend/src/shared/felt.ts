// The cards in a drawing that Python made: it swaps drawings, glides the cards, lights them and picks them.

import type { Drawing } from "../messages";
import { svgElement } from "./art";

export type Spot = [place: string, card: string];
export type Flight = [card: string, from: string, to: string];

const GLIDE = { duration: 480, easing: "cubic-bezier(.3,0,.2,1)" };
const UNSEEN = "?";

function spotOf({ dataset }: SVGElement): Spot {
  return [dataset.place ?? "", dataset.card ?? ""];
}

// An SVG transform attribute, as a CSS transform that can be animated.
function poseOf(node: Element): string {
  const transform = node.getAttribute("transform") ?? "";
  const [, x = 0, y = 0] = /translate\((\S+) (\S+?)\)/.exec(transform) ?? [];
  const angle = /rotate\((\S+?)\)/.exec(transform)?.[1] ?? 0;
  const scale = /scale\((\S+?)\)/.exec(transform)?.[1] ?? 1;
  return `translate(${x}px,${y}px) rotate(${angle}deg) scale(${scale})`;
}

// Remove and return the last sprite that shows this card in this place.
function claim(sprites: SVGElement[], place: string, card: string): SVGElement | undefined {
  const index = sprites.findLastIndex(({ dataset }) => dataset.place === place && dataset.card === card);
  return index < 0 ? undefined : sprites.splice(index, 1)[0];
}

function spokenPlace(place: string): string {
  const [key = "", seat] = place.split(":");
  return seat ? `${seat}'s ${key.replace(/s$/, "")}` : key;
}

export class Felt {
  private sprites: SVGElement[] = [];
  private picked: SVGElement[] = [];
  private pickable: SVGElement[] = [];

  /** The cards are one tab stop, and the arrows move between them. */
  constructor(
    private readonly svg: SVGSVGElement,
    private readonly onPick: (picks: Spot[]) => void,
  ) {
    svg.addEventListener("click", (event) => this.toggle((event.target as Element).closest("[role=button]")));
    svg.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** `nameOf` gives a card's name if it can be picked. Without `flights`, nothing moves. */
  show(drawing: Drawing, flights: Flight[] | null, nameOf: (sprite: SVGElement) => string | undefined): void {
    const before = this.sprites;
    const focused = this.pickable.indexOf(document.activeElement as SVGElement);
    this.svg.setAttribute("viewBox", `0 0 ${drawing.width} ${drawing.height}`);
    this.svg.innerHTML = drawing.body;
    this.sprites = [...this.svg.querySelectorAll<SVGElement>("[data-card]")];
    this.picked = [];
    this.pickable = [];
    for (const sprite of this.sprites) {
      sprite.append(svgElement("rect", { class: "cg-veil", width: "60", height: "84", rx: "5" }));
      const name = nameOf(sprite);
      if (!name) continue;
      sprite.setAttribute("role", "button");
      sprite.setAttribute("aria-label", `${name}, ${spokenPlace(spotOf(sprite)[0])}`);
      sprite.setAttribute("aria-pressed", "false");
      this.pickable.push(sprite);
    }
    this.makeTabStop(this.pickable[0]);
    if (focused >= 0) this.focus(this.pickable[Math.min(focused, this.pickable.length - 1)]);
    if (flights && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.glide([...before], flights);
  }

  /** Give a class to one sprite for each spot, picked ones first, or to every copy. */
  mark(name: string, spots: readonly Spot[], everyCopy = false): void {
    const free = [...this.sprites.filter((sprite) => !this.picked.includes(sprite)), ...this.picked];
    for (const sprite of free) sprite.classList.remove(name);
    for (const [place, card] of spots) {
      for (let sprite = claim(free, place, card); sprite; sprite = everyCopy ? claim(free, place, card) : undefined) {
        sprite.classList.add(name);
      }
    }
  }

  /** Of equal cards, the very ones that were clicked stay picked. */
  setPicks(picks: readonly Spot[]): void {
    const free = [...this.pickable.filter((sprite) => !this.picked.includes(sprite)), ...this.picked];
    this.picked = picks.flatMap(([place, card]) => claim(free, place, card) ?? []);
    for (const sprite of this.pickable) sprite.setAttribute("aria-pressed", String(this.picked.includes(sprite)));
    for (const badge of this.svg.querySelectorAll<SVGElement>("[data-stack]")) {
      const count = (cards: SVGElement[]) =>
        cards.filter((card) => spotOf(card).join(" ") === badge.dataset.stack).length;
      badge.textContent = `${count(this.picked) ? `${count(this.picked)}/` : "×"}${count(this.sprites)}`;
    }
  }

  /** The last picked card's middle, and the top and bottom of all the cards in its place. */
  pickedBounds(): { x: number; top: number; bottom: number } | null {
    const last = this.picked.at(-1);
    if (!last) return null;
    const boxes = this.sprites
      .filter(({ dataset }) => dataset.place === last.dataset.place)
      .map((card) => card.getBoundingClientRect());
    const { left, width } = last.getBoundingClientRect();
    return {
      x: left + width / 2,
      top: Math.min(...boxes.map(({ top }) => top)),
      bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
    };
  }

  private makeTabStop(sprite: SVGElement | undefined): void {
    for (const other of this.pickable) other.setAttribute("tabindex", other === sprite ? "0" : "-1");
  }

  private focus(sprite: SVGElement | undefined): void {
    this.makeTabStop(sprite);
    sprite?.focus({ preventScroll: true });
  }

  private glide(before: SVGElement[], flights: Flight[]): void {
    const after = [...this.sprites];
    const anchor = (place: string) => this.svg.querySelector(`[data-anchor="${CSS.escape(place)}"]`);
    for (const [card, source, destination] of flights) {
      const left = claim(before, source, card) ?? claim(before, source, UNSEEN);
      const arrived = claim(after, destination, card) ?? claim(after, destination, UNSEEN);
      const [from, to] = [left ?? anchor(source), arrived ?? anchor(destination)];
      if (!from || !to) continue;
      const path = { transform: [poseOf(from), poseOf(to)] };
      if (arrived) arrived.animate(path, GLIDE);
      else if (left) this.vanish(left, path);
    }
    for (const sprite of after.reverse()) {
      const was = claim(before, ...spotOf(sprite));
      if (was && poseOf(was) !== poseOf(sprite)) sprite.animate({ transform: [poseOf(was), poseOf(sprite)] }, GLIDE);
    }
  }

  // A card that lands where it does not show, such as under the top of a pile.
  private vanish(sprite: SVGElement, path: PropertyIndexedKeyframes): void {
    const ghost = this.svg.appendChild(svgElement("g", { "pointer-events": "none" }));
    ghost.append(sprite.querySelector("use:last-of-type")?.cloneNode() ?? "");
    ghost.animate({ ...path, opacity: [1, 1, 1, 0] }, GLIDE).onfinish = () => ghost.remove();
  }

  // A large hand stacks equal cards. Each click picks one more of them, and the next puts them all back.
  private toggle(sprite: SVGElement | null): void {
    if (!sprite) return;
    this.makeTabStop(sprite);
    const lie = (node: SVGElement) => `${node.dataset.card} ${node.getAttribute("transform")}`;
    const stack = this.pickable.filter((other) => lie(other) === lie(sprite));
    const next = stack.findLast((copy) => !this.picked.includes(copy));
    this.picked = next ? [...this.picked, next] : this.picked.filter((picked) => !stack.includes(picked));
    this.onPick(this.picked.map(spotOf));
  }

  private onKey(event: KeyboardEvent): void {
    const sprite = event.target as SVGElement;
    if (!this.pickable.includes(sprite)) return;
    if (event.key === "Enter" || event.key === " ") this.toggle(sprite);
    else if (event.key === "Escape" && this.picked.length > 0) this.onPick([]);
    else if (event.key.startsWith("Arrow") && this.takesArrows(event.key))
      this.focus(this.neighbour(sprite, event.key));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // In a replay, left and right step the game until a card is picked.
  private takesArrows(key: string): boolean {
    return this.picked.length > 0 || key === "ArrowUp" || key === "ArrowDown" || !this.svg.closest(".cg-stepper");
  }

  // Left and right go card by card; up and down go place by place.
  private neighbour(sprite: SVGElement, key: string): SVGElement | undefined {
    const cards = this.pickable;
    const step = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
    if (key === "ArrowLeft" || key === "ArrowRight") return cards.at((cards.indexOf(sprite) + step) % cards.length);
    const places = [...new Set(cards.map((card) => card.dataset.place))];
    const place = places.at((places.indexOf(sprite.dataset.place) + step) % places.length);
    return cards.find((card) => card.dataset.place === place);
  }
}
