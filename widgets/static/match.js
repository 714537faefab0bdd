// A whole match round the board: the bots' pace, the cover, the drawers and the final screen.

const BOT_PACES = [[2600, "slow"], [1400, "normal"], [500, "fast"], [0, "at once"]];
const DRAWERS = ["Log", "Moves", "Rules", "Coach", "What can I know?"];
const HOW_TO_PLAY = "Click cards to pick them, then a button. Or use the arrow keys, Space to pick, and Tab to reach the buttons.";

class MatchTable {
  constructor(model, el) {
    const kit = model.get("_kit");
    Object.assign(this, { kit, shell: new Shell(model), pace: 1400, timer: null, scene: null });
    this.board = new Board(kit, this.shell);
    this.inspector = new Inspector(this.board.table, ({ tone, move }) => {
      return tone === "legal" && move && deliberateButton("Play this", () => this.ask("play", { move }), { class: "cg-button cg-primary" });
    });
    this.clock = new Clock(() => this.ask("time_up"));
    this.coach = new TableCoach(this, model);
    this.cover = html("div", { class: "cg-cover" });
    this.sentence = html("p", { class: "cg-told", "aria-live": "polite" });
    this.final = html("div", { class: "cg-final" });
    const felt = html("div", { class: "cg-over-felt" }, this.board.table.node, this.cover);
    const { prompt, actions, feedback } = this.board;
    this.turn = html("div", { class: "cg-main cg-turn-box" }, prompt, actions, this.clock.node, this.coach.remark, feedback);
    const main = html("div", { class: "cg-main" }, felt, this.sentence, this.turn, this.final);
    const body = html("div", { class: "cg-body" }, main, this.makeDrawers());
    const attributes = { class: "cg-panel cg-match", tabindex: -1, role: "group", "aria-label": "Play table" };
    this.node = html("div", attributes, this.shell.error, this.makeBar(), body, this.board.table.words);
    el.append(this.node);
    this.shell.watch("_scene", (scene) => this.show(scene));
  }

  ask(action, details = {}) {
    this.shell.ask(action, { token: this.scene.token, ...details });
  }

  makeBar() {
    this.undo = deliberateButton("Undo", () => this.ask("undo"));
    this.forced = html("input", { type: "checkbox", onchange: () => this.shell.ask("forced", { played: this.forced.checked }) });
    const pace = chooser("Pace of the bots", BOT_PACES, this.pace, (to) => {
      this.pace = to;
      this.schedule();
    });
    const left = [this.undo, this.coach.hint, labelled("Bots", pace), html("label", { class: "cg-labelled" }, this.forced, "Make my forced moves")];
    const download = button("Download (shows every card)", () => this.shell.ask("download"));
    return html("div", { class: "cg-row cg-bar" }, html("div", { class: "cg-row" }, left), download, this.leaveButton("New game", "new"));
  }

  leaveButton(label, page, attributes = {}) {
    return deliberateButton(label, () => this.shell.ask("leave", { page }), attributes);
  }

  makeDrawers() {
    const box = (label, ...children) => html("div", { class: "cg-box", tabindex: 0, role: "group", "aria-label": label }, ...children);
    this.log = html("ol", { class: "cg-log" });
    const rules = html("div", { class: "cg-rulebook" }, Object.values(this.kit.rules).map(ruleCard));
    const drawers = [box("The log", this.log), this.inspector.node, box("The rules", rules), this.coach.node, this.coach.knowledge.node];
    this.openDrawer = (title) => {
      const chosen = DRAWERS.indexOf(title);
      drawers.forEach((drawer, index) => (drawer.hidden = index !== chosen));
      tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", String(index === chosen)));
      this.inspector.hold(null);
      drawers[0].scrollTop = drawers[0].scrollHeight;
      if (this.scene) this.coach.askWhatIsKnown(false);
    };
    const tabs = DRAWERS.map((title) => button(title, () => this.openDrawer(title)));
    this.openDrawer("Log");
    return html("div", { class: "cg-side cg-drawers" }, html("div", { class: "cg-row cg-tabs" }, tabs), drawers);
  }

  show(scene) {
    const active = document.activeElement;
    const followsTheGame = active === this.node || Boolean(this.node.contains(active) && active.closest(".cg-main, .cg-inspector"));
    if (scene.moved && this.scene?.decision) this.clock.wake();
    const isFirstDecision = scene.decision && !scene.can_undo;
    this.scene = scene;
    const line = scene.log.at(-1);
    this.board.show(scene, scene.moved ? line.flights : null);
    this.inspector.show(scene.decision?.inspection ?? { headline: scene.status, groups: [] });
    if (!scene.decision) this.board.prompt.textContent = scene.status;
    if (isFirstDecision) put(this.board.feedback, html("p", { class: "cg-quiet" }, HOW_TO_PLAY));
    put(this.sentence, line.sentence, scene.decision && html("span", { class: "cg-unseen" }, ` ${this.board.prompt.textContent}`));
    this.showLog(scene.log);
    this.showCover(scene.cover);
    this.showFinal(scene);
    this.undo.setAttribute("aria-disabled", String(!scene.can_undo));
    this.forced.checked = Boolean(scene.forced);
    this.forced.parentNode.hidden = scene.forced === null;
    this.clock.reset(scene.seconds, Boolean(scene.decision));
    this.coach.show();
    this.coach.askWhatIsKnown(scene.forced !== null);
    this.node.dataset.step = line.step;
    if (followsTheGame) this.passFocus();
    this.schedule();
  }

  passFocus() {
    if (this.scene.decision) this.board.takeFocus();
    else (this.node.querySelector(".cg-cover [tabindex], .cg-final [tabindex]") ?? this.node).focus({ preventScroll: true });
  }

  // The browser sets the pace, so that the bots move only while somebody can watch.
  schedule() {
    clearTimeout(this.timer);
    if (this.scene.automatic) this.timer = setTimeout(() => this.ask("advance", { quiet: true }), this.pace);
  }

  showLog(lines) {
    const entry = (line, index) => {
      const heading = line.step > 0 && line.turn !== lines[index - 1]?.turn && html("div", { class: "cg-turn" }, `Turn ${line.turn}`);
      const words = html("div", { class: "cg-entry" }, line.sentence);
      return html("li", { "aria-current": index === lines.length - 1 && "step" }, heading, words);
    };
    put(this.log, lines.map(entry));
    this.log.parentNode.scrollTop = this.log.parentNode.scrollHeight;
  }

  showCover(name) {
    this.cover.hidden = name === null;
    if (name === null) return put(this.cover);
    const uncover = deliberateButton(`I am ${name}: show my cards`, () => this.ask("uncover"), { class: "cg-button cg-primary" });
    put(this.cover, html("div", {}, html("p", { tabindex: -1 }, `Pass the screen to ${name}.`), uncover));
  }

  showFinal({ final, status }) {
    this.turn.hidden = Boolean(final);
    if (!final) return put(this.final);
    const row = ({ name, parts, score, won }) => {
      const sum = parts.map(([label, points], index) => {
        return html("span", {}, index > 0 && " + ", html("b", {}, String(points)), html("span", { class: "cg-quiet" }, ` (${label})`));
      });
      const cells = [html("th", { scope: "row" }, name), html("td", {}, sum), html("td", {}, `= ${score}`), html("td", {}, won && "wins")];
      return html("tr", { class: won && "cg-winner" }, cells);
    };
    const review = this.leaveButton("Step through the game", "review");
    const graded = final.reviews.map(([seat, label]) => {
      return deliberateButton(label, () => this.shell.ask("leave", { page: "review", seat }), { class: "cg-button cg-primary" });
    });
    const seed = final.seed && html("span", { class: "cg-quiet" }, `This deal's seed was ${final.seed}.`);
    const table = html("table", { "aria-label": "How the scores add up" }, html("tbody", {}, final.rows.map(row)));
    put(this.final, html("p", { class: "cg-prompt", tabindex: -1 }, status), table, html("div", { class: "cg-row" }, graded, review, this.leaveButton("Play again", "new"), seed));
  }

  close() {
    clearTimeout(this.timer);
    this.clock.stop();
    this.shell.close();
  }
}

function render({ model, el }) {
  const table = new MatchTable(model, el);
  return () => table.close();
}

export default { render };
