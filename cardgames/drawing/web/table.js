// Shows the frames that Python draws: it swaps them, glides the cards, lights them and reports picks.

const GLIDE = { duration: 480, easing: "cubic-bezier(.3,0,.2,1)" };
const UNSEEN = "?";

// An SVG transform attribute, as a CSS transform that can be animated.
function poseOf(node) {
  const transform = node.getAttribute("transform");
  const [, x, y] = /translate\((\S+) (\S+?)\)/.exec(transform);
  const angle = /rotate\((\S+?)\)/.exec(transform)?.[1] ?? 0;
  const scale = /scale\((\S+?)\)/.exec(transform)?.[1] ?? 1;
  return `translate(${x}px,${y}px) rotate(${angle}deg) scale(${scale})`;
}

// Remove and return the last sprite that shows this card in this place.
function claim(sprites, place, card) {
  const index = sprites.findLastIndex(({ dataset }) => dataset.place === place && dataset.card === card);
  return index < 0 ? null : sprites.splice(index, 1)[0];
}

function spokenPlace(place) {
  const [key, seat] = place.split(":");
  return seat ? `${seat}'s ${key.replace(/s$/, "")}` : key;
}

class Table {
  // With `arrowKeys`, the cards are one tab stop and the arrows move between them.
  constructor(kit, { onPick = null, arrowKeys = false } = {}) {
    Object.assign(this, { kit, onPick, arrowKeys, sprites: [], picked: [], artIds: new Set() });
    this.defs = svg("defs");
    this.scene = svg("g");
    const attributes = { class: "cg-felt", role: "group", "aria-label": "The table", "font-family": kit.font };
    this.node = svg("svg", attributes, this.defs, this.scene);
    this.node.addEventListener("click", (event) => this.toggle(event.target.closest("[role=button]")));
    this.node.addEventListener("keydown", (event) => this.onKey(event));
    this.text = html("pre");
    this.words = html("details", { class: "cg-words" }, html("summary", {}, "The table in words"), this.text);
    this.addArt(kit.art);
  }

  addArt(art) {
    for (const [id, markup] of Object.entries(art)) {
      if (!this.artIds.has(id)) this.defs.insertAdjacentHTML("beforeend", markup);
      this.artIds.add(id);
    }
  }

  // `flights` are [card, from, to]; without them nothing moves.
  show(frame, flights = null, canPick = Boolean(this.onPick)) {
    const before = this.sprites;
    const focused = this.pickable().indexOf(document.activeElement);
    this.node.setAttribute("viewBox", `0 0 ${frame.width} ${frame.height}`);
    this.scene.innerHTML = frame.body;
    this.text.textContent = frame.text;
    this.sprites = [...this.scene.querySelectorAll("[data-card]")];
    this.picked = [];
    this.node.classList.remove("cg-dimmed");
    for (const sprite of this.sprites) {
      sprite.append(svg("rect", { class: "cg-veil", width: 60, height: 84, rx: 5 }));
      if (canPick && sprite.dataset.pick && sprite.dataset.card !== UNSEEN) this.makePickable(sprite);
    }
    const cards = this.pickable();
    if (cards.length) this.makeTabStop(cards[0]);
    if (focused >= 0) this.focus(cards[Math.min(focused, cards.length - 1)] ?? this.node.closest(".cg-panel"));
    if (flights && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.glide([...before], flights);
  }

  makePickable(sprite) {
    const name = `${this.kit.cards[sprite.dataset.card].name}, ${spokenPlace(sprite.dataset.place)}`;
    const tabindex = this.arrowKeys ? -1 : 0;
    fill(sprite, { role: "button", tabindex, "aria-label": name, "aria-pressed": "false" }, []);
  }

  pickable() {
    return this.sprites.filter((sprite) => sprite.hasAttribute("role"));
  }

  makeTabStop(sprite) {
    if (!this.arrowKeys) return;
    for (const other of this.pickable()) other.setAttribute("tabindex", other === sprite ? 0 : -1);
  }

  focus(node) {
    if (this.sprites.includes(node)) this.makeTabStop(node);
    node.focus({ preventScroll: true });
  }

  glide(before, flights) {
    const after = [...this.sprites];
    const anchor = (place) => this.scene.querySelector(`[data-anchor="${CSS.escape(place)}"]`);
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
      const was = claim(before, sprite.dataset.place, sprite.dataset.card);
      if (was && poseOf(was) !== poseOf(sprite)) sprite.animate({ transform: [poseOf(was), poseOf(sprite)] }, GLIDE);
    }
  }

  // A card that lands where it does not show, such as under the top of a pile.
  vanish(sprite, path) {
    const ghost = svg("g", { "pointer-events": "none" }, sprite.querySelector("use:last-of-type").cloneNode());
    this.scene.append(ghost);
    ghost.animate({ ...path, opacity: [1, 1, 1, 0] }, GLIDE).onfinish = () => ghost.remove();
  }

  // Give `mark` to one sprite for each spot, picked ones first, or to every copy.
  mark(mark, spots, everyCopy = false) {
    const free = [...this.sprites.filter((sprite) => !this.picked.includes(sprite)), ...this.picked];
    for (const sprite of free) sprite.classList.remove(mark);
    for (const [place, card] of spots) {
      for (let sprite = claim(free, place, card); sprite; sprite = everyCopy && claim(free, place, card)) {
        sprite.classList.add(mark);
      }
    }
  }

  // Light some cards and dim the rest.
  spotlight(spots) {
    this.mark("cg-lit", spots);
    this.node.classList.toggle("cg-dimmed", spots.length > 0);
  }

  picks() {
    return this.picked.map(({ dataset }) => [dataset.place, dataset.card]);
  }

  setPicked(sprites) {
    this.picked = sprites;
    for (const sprite of this.pickable()) sprite.setAttribute("aria-pressed", String(sprites.includes(sprite)));
    for (const badge of this.scene.querySelectorAll("[data-stack]")) {
      const count = (cards) => cards.filter(({ dataset }) => `${dataset.place} ${dataset.card}` === badge.dataset.stack).length;
      badge.textContent = `${count(sprites) ? `${count(sprites)}/` : "×"}${count(this.sprites)}`;
    }
    this.onPick(this.picks());
  }

  // A large hand stacks equal cards. Each click picks one more of them, and the next puts them all back.
  toggle(sprite) {
    if (!this.sprites.includes(sprite)) return;
    this.makeTabStop(sprite);
    const spot = (node) => `${node.dataset.card} ${node.getAttribute("transform")}`;
    const stack = this.pickable().filter((other) => spot(other) === spot(sprite));
    const next = stack.findLast((copy) => !this.picked.includes(copy));
    this.setPicked(next ? [...this.picked, next] : this.picked.filter((picked) => !stack.includes(picked)));
  }

  onKey(event) {
    const cards = this.pickable();
    const index = cards.indexOf(event.target);
    if (index < 0) return;
    if (event.key === "Enter" || event.key === " ") this.toggle(event.target);
    else if (event.key === "Escape" && this.picked.length) this.setPicked([]);
    else if (this.arrowKeys && event.key.startsWith("Arrow")) this.focus(this.neighbour(cards, index, event.key));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // Left and right go card by card; up and down go place by place.
  neighbour(cards, index, key) {
    const forward = key === "ArrowRight" || key === "ArrowDown";
    if (key === "ArrowLeft" || key === "ArrowRight") return cards.at((index + (forward ? 1 : -1)) % cards.length);
    const places = [...new Set(cards.map((card) => card.dataset.place))];
    const place = places.at((places.indexOf(cards[index].dataset.place) + (forward ? 1 : -1)) % places.length);
    return cards.find((card) => card.dataset.place === place);
  }
}
