// The coach at a play table. What it says carries its scene's token, and is shown in that scene alone.

class TableCoach {
  // `table` is the MatchTable.
  constructor(table, model) {
    Object.assign(this, { table, model });
    this.hint = deliberateButton("Hint", () => this.askForHint());
    this.warns = html("input", { type: "checkbox", onchange: () => table.shell.ask("warns", { on: this.warns.checked }) });
    this.advice = html("div");
    this.remark = html("div", { class: "cg-remark", role: "status" });
    const option = html("label", { class: "cg-labelled" }, this.warns, "Warn me before a blunder");
    this.node = coachBox("The coach", option, modeNote(model), this.advice);
    this.knowledge = new KnowledgeBox(table.shell);
    table.shell.listen("change:_coach", () => this.show());
  }

  askForHint() {
    if (!this.table.scene.decision) return;
    this.table.openDrawer("Coach");
    this.table.clock.hold(true);
    this.table.ask("hint");
  }

  askWhatIsKnown(keepsOld) {
    this.knowledge.ask(this.table.kit, { token: this.table.scene.token }, keepsOld);
  }

  show() {
    const { scene, clock } = this.table;
    const said = this.model.get("_coach");
    const { hint, warning, thinking } = said.token === scene.token ? said : {};
    const hadFocus = this.remark.contains(document.activeElement);
    clock.hold(Boolean(thinking || warning));
    this.hint.setAttribute("aria-disabled", String(!scene.decision));
    this.warns.checked = Boolean(said.warns);
    const play = (move) => deliberateButton("Play", () => this.table.ask("play", { move }), { "aria-label": `Play ${move}` });
    const idle = html("p", { class: "cg-quiet" }, thinking ?? "On your turn, press Hint. The coach sees only what you can see.");
    put(this.advice, hint ? [...adviceList(hint, play), html("p", { class: "cg-small-print" }, hint.assumption)] : idle);
    if (warning) put(this.remark, this.objection(warning));
    else if (thinking) put(this.remark, html("p", { class: "cg-quiet" }, thinking), modeNote(this.model));
    else put(this.remark, hint && html("p", {}, html("b", {}, "Hint: "), hint.summary));
    this.remark.classList.toggle("cg-objects", Boolean(warning));
    if (hadFocus && !warning) this.table.passFocus();
  }

  objection(warning) {
    const rethink = deliberateButton("Think again", () => this.table.ask("rethink"), { class: "cg-button cg-primary" });
    const insist = deliberateButton("Play it anyway", () => this.table.ask("insist", { move: warning.move }));
    return [gradeLine(warning), html("p", { class: "cg-quiet" }, warning.reason), html("div", { class: "cg-row" }, rethink, insist)];
  }
}
