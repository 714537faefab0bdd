// Choose a place, then click cards in the box to put them there. The kernel says what is impossible.

const PAGES = [["inspect", "Inspect it"], ["play", "Play it"], ["lesson", "Make a lesson"]];

class Editor {
  constructor(model, el) {
    const kit = model.get("_kit");
    Object.assign(this, { kit, shell: new Shell(model), table: new Table(kit), place: null });
    this.verdict = html("p", { class: "cg-feasibility", role: "status" });
    this.box = html("div", { class: "cg-row cg-card-box", role: "group", "aria-label": "The box of cards" });
    this.places = html("div", { class: "cg-box cg-places", role: "group", "aria-label": "Places" });
    this.settings = html("div", { class: "cg-row cg-settings" });
    this.pages = PAGES.map(([page, label]) => button(label, () => this.shell.ask("open", { page }), { class: "cg-button cg-primary" }));
    this.prompt = html("p", { class: "cg-quiet" });
    const main = html("div", { class: "cg-main" }, this.prompt, this.box, this.verdict, this.table.node, this.settings, html("div", { class: "cg-row" }, this.pages));
    const body = html("div", { class: "cg-body" }, main, html("div", { class: "cg-side" }, this.places));
    this.node = html("div", { class: "cg-panel cg-editor", tabindex: -1 }, this.shell.error, body, this.table.words);
    el.append(this.node);
    this.shell.watch("_scene", (scene) => this.show(scene));
  }

  show(scene) {
    this.scene = scene;
    this.place ??= scene.places[0].place;
    const focused = this.node.contains(document.activeElement) && document.activeElement.dataset.key;
    const chosen = scene.places.find(({ place }) => place === this.place);
    put(this.prompt, "Click cards to put them in ", html("b", {}, chosen.label), ". Click a placed card to take it back.");
    this.boxCards ??= this.fillBox(scene.box);
    scene.box.forEach(({ left }, index) => {
      const node = this.boxCards[index];
      node.lastChild.textContent = `${left}`;
      node.classList.toggle("cg-used-up", left <= 0);
    });
    put(this.places, scene.places.map((place) => this.placeRow(place)));
    put(this.settings, scene.settings.map((setting) => labelled(setting.label, this.control(setting))));
    this.verdict.textContent = scene.problem ? `✗ Impossible. ${scene.problem}` : "✓ This position is possible.";
    this.node.classList.toggle("cg-impossible", Boolean(scene.problem));
    for (const page of this.pages) page.disabled = Boolean(scene.problem);
    if (scene.frame) {
      this.table.addArt(scene.art);
      this.table.show(scene.frame, []);
    }
    if (focused) (this.node.querySelector(`[data-key="${CSS.escape(focused)}"]`) ?? this.places.querySelector("[aria-pressed=true]")).focus({ preventScroll: true });
  }

  // Each kind stays together when the box wraps.
  fillBox(box) {
    const nodes = box.map(({ card }) => this.boxCard(card));
    const ofKind = (kind) => html("div", { class: "cg-row" }, nodes.filter((_, index) => box[index].kind === kind));
    put(this.box, [...new Set(box.map(({ kind }) => kind))].map(ofKind));
    return nodes;
  }

  boxCard(card) {
    const add = () => this.shell.ask("add", { place: this.place, card });
    const label = `Add the ${this.kit.cards[card].name}`;
    return button([miniCard(this.kit, card), html("span", { title: "Copies left" })], add, { class: "cg-card-button", "aria-label": label });
  }

  placeRow({ place, label, cards }) {
    const choose = () => {
      this.place = place;
      this.show(this.scene);
    };
    const placed = (cards ?? []).map((card, index) => {
      const attributes = { class: "cg-card-button", "aria-label": `Remove the ${this.kit.cards[card].name}`, "data-key": `${place} ${index}` };
      return button(miniCard(this.kit, card), () => this.shell.ask("remove", { place, index }), attributes);
    });
    const name = button(label, choose, { "aria-pressed": String(place === this.place), "data-key": place });
    const [words, value] = cards ? ["leave it to the deal", null] : ["make it empty", []];
    const reset = button(words, () => this.shell.ask("set", { place, value }), { class: "cg-link", "data-key": `${place} reset` });
    const rowOfCards = cards && html("div", { class: "cg-row" }, placed.length ? placed : html("span", { class: "cg-quiet" }, "no cards"));
    return html("div", { role: "group", "aria-label": label }, html("div", { class: "cg-row" }, name, place === this.place && reset), rowOfCards);
  }

  control({ place, label, kind, value, optional }) {
    const set = (to) => this.shell.ask("set", { place, value: to });
    let node;
    if (kind === "seat") {
      node = chooser(label, [...(optional ? [[null, "nobody"]] : []), ...this.scene.seats.map((seat) => [seat, seat])], value, set);
    } else if (kind === "flag") {
      node = html("input", { type: "checkbox", checked: value, onchange: () => set(node.checked) });
    } else {
      node = html("input", { type: "number", min: 0, value, placeholder: "all", onchange: () => set(node.value === "" ? null : Number(node.value)) });
    }
    node.dataset.key = place;
    return node;
  }
}

function render({ model, el }) {
  const editor = new Editor(model, el);
  return () => editor.shell.close();
}

export default { render };
