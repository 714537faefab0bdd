// A table at which one person decides: lit cards, a button for each verb, and refusals answered in place.
// The kernel gets "pick" and "act", and answers with "verdict", "refusal" or a new scene.

// Ignores the second click of a double click and a key that is held down: by then the scene may be new.
function deliberateButton(label, act, attributes = {}) {
  const onkeydown = (event) => event.repeat && event.key !== "Tab" && event.preventDefault();
  return button(label, (event) => event.detail > 1 || act(), { onkeydown, ...attributes });
}

class Board {
  constructor(kit, shell) {
    Object.assign(this, { kit, shell });
    this.table = new Table(kit, { arrowKeys: true, onPick: (picks) => this.picked(picks) });
    this.prompt = html("p", { class: "cg-prompt" });
    this.actions = html("div", { class: "cg-row cg-actions", role: "group", "aria-label": "Your moves", tabindex: -1 });
    this.feedback = html("div", { class: "cg-feedback", "aria-live": "polite" });
    shell.onVerdict(({ actions, finding }) => {
      this.lightActions(actions);
      if (finding) put(this.feedback, explanation(kit, finding));
    });
    shell.hear("refusal", (refusal) => refusal.token === this.token && this.refuse(refusal));
  }

  // `decision` is null while somebody else is to move.
  show({ token, frame, art, decision }, flights) {
    this.token = token;
    this.shell.judge([]);
    this.table.addArt(art);
    this.table.show(frame, flights, Boolean(decision));
    this.table.mark("cg-playable", decision?.playable ?? [], true);
    this.prompt.textContent = decision?.inspection.headline ?? "";
    this.unpickedActions = decision?.actions ?? [];
    put(this.actions, this.unpickedActions.map((action) => this.actionButton(action)));
    this.lightActions(this.unpickedActions);
    put(this.feedback);
  }

  actionButton({ label, verb, target }) {
    return deliberateButton(label, () => this.shell.ask("act", { token: this.token, verb, target, picks: this.table.picks() }));
  }

  // The buttons stay the same nodes while cards are picked, so that a click on its way is not lost.
  lightActions(actions) {
    actions.forEach(({ state }, index) => {
      this.actions.children[index].className = `cg-button cg-${state === "ready" ? "primary" : state}`;
    });
  }

  picked(picks) {
    this.table.mark("cg-offending", []);
    put(this.feedback);
    this.shell.judge(picks, { token: this.token });
    if (!picks.length) this.lightActions(this.unpickedActions);
  }

  refuse({ reason, rule, marks }) {
    this.shell.judge([]);
    this.table.mark("cg-offending", marks);
    const verdict = html("p", {}, html("b", { class: "cg-tone cg-refused" }, TONES.refused), " ", reason);
    put(this.feedback, verdict, ruleCard(this.kit.rules[rule]));
  }

  // Never onto a button: a key pressed twice would play a second move.
  takeFocus() {
    this.table.focus(this.table.pickable().find((card) => card.classList.contains("cg-playable")) ?? this.actions);
  }
}
