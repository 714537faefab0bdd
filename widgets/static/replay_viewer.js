// Joins the stepper and the inspector to the kernel. Nearby frames are fetched early, so a step never waits.

const FRAMES_BEHIND = 8;
const FRAMES_AHEAD = 16;
const MOST_FRAMES_KEPT = 600;

class Viewer {
  constructor(model, el) {
    Object.assign(this, { model, el, shell: new Shell(model) });
    this.report = html("p", { "aria-live": "polite" });
    this.coach = new ViewerCoach(this);
    this.shell.watch("_scene", (scene) => this.load(scene));
    this.shell.watch("_redeal_report", (text) => (this.report.textContent = text));
    this.shell.listen("change:step", () => {
      const isCurrent = model.get("_scene") === this.scene;
      if (isCurrent && model.get("step") !== this.stepper.step) this.stepper.jump(model.get("step"));
    });
    this.shell.hear("frames", (message) => message.edition === this.scene.edition && this.keep(message));
    this.shell.onVerdict(({ finding }) => this.inspector.hold(finding));
  }

  build(kit) {
    this.stepper?.setPlaying(false);
    this.stepper = new Stepper(kit, {
      frameAt: (step) => this.frames.get(step),
      onStep: (step) => this.stepped(step),
      onShow: (frame) => {
        this.shell.judge([]);
        this.coach.follow(this.stepper.shown);
        this.inspector.show(frame.inspection);
      },
      onPick: (picks) => {
        this.stepper.setPlaying(false);
        this.shell.judge(picks, { step: this.stepper.shown });
        if (!picks.length) this.inspector.hold(null);
      },
    });
    this.inspector = new Inspector(this.stepper.table, (finding) => this.takeOverButton(finding));
    this.editor = html("div", { class: "cg-ahead" });
    this.whatIf = html("div", { class: "cg-what-if cg-ahead" });
    this.stepper.side.prepend(this.inspector.node);
    this.stepper.comment.after(this.editor);
    this.stepper.main.append(this.whatIf);
    this.coach.attach(this.stepper);
    this.stepper.node.prepend(this.shell.error);
    put(this.el, this.stepper.node);
  }

  load(scene) {
    const hadFocus = this.el.contains(document.activeElement);
    const focusedLabel = document.activeElement?.getAttribute("aria-label");
    if (JSON.stringify(scene.kit) !== JSON.stringify(this.scene?.kit)) this.build(scene.kit);
    Object.assign(this, { scene, frames: new Map(), asked: new Set() });
    this.keep(scene, false);
    this.showTools(scene.story);
    this.showWhatIf(scene.story.what_if);
    put(this.editor);
    this.stepper.setPlaying(false);
    this.stepper.load(scene.story, this.model.get("step"));
    if (hadFocus && !this.el.contains(document.activeElement)) {
      const same = [...this.stepper.tools.querySelectorAll("select")].find((box) => box.ariaLabel === focusedLabel);
      (same ?? this.stepper.node).focus({ preventScroll: true });
    }
  }

  keep({ frames, art }, refresh = true) {
    this.stepper.table.addArt(art);
    for (const [step, frame] of Object.entries(frames)) this.frames.set(Number(step), frame);
    for (const step of [...this.frames.keys()].slice(0, -MOST_FRAMES_KEPT)) {
      this.frames.delete(step);
      this.asked.delete(step);
    }
    if (refresh) this.stepper.refresh();
  }

  stepped(step) {
    this.fetch([step]);
    // While the slider is dragged, only the frame under it is worth the kernel's time.
    clearTimeout(this.fetchTimer);
    this.fetchTimer = setTimeout(() => this.fetchAround(step), this.frames.has(step) ? 0 : 120);
    if (this.model.get("step") !== step) {
      this.model.set("step", step);
      this.model.save_changes();
    }
  }

  fetchAround(step) {
    const around = Array.from({ length: FRAMES_BEHIND + FRAMES_AHEAD + 1 }, (_, index) => step - FRAMES_BEHIND + index);
    this.fetch([...around, 0, this.stepper.last()]);
  }

  fetch(wanted) {
    const isMissing = (step) => step >= 0 && step <= this.stepper.last() && !this.frames.has(step) && !this.asked.has(step);
    const steps = [...new Set(wanted)].filter(isMissing);
    for (const step of steps) this.asked.add(step);
    if (steps.length) this.shell.ask("frames", { edition: this.scene.edition, steps, quiet: true });
  }

  showTools({ names, viewpoint, branch, branches }) {
    const seats = Object.entries(names).map(([seat, name]) => [seat, `what ${name} sees`]);
    const viewpoints = [["all", "all cards"], ...seats, [null, "what a spectator sees"]];
    const lines = [[null, "the game"], ...branches.map((title, index) => [index, title])];
    const download = (form) => () => this.shell.ask("download", { form });
    put(
      this.stepper.tools,
      labelled("Show", chooser("Viewpoint", viewpoints, viewpoint, (seat) => this.shell.ask("seat", { seat }))),
      branches.length > 0 && labelled("in", chooser("Line of play", lines, branch, (to) => this.shell.ask("line", { branch: to }))),
      this.coach.knowButton,
      button("Comment", () => this.editComment(), { class: "cg-button cg-ahead" }),
      button("Download game", download("game"), { class: "cg-button cg-ahead", title: "A saved game with every card, comment and branch" }),
      button("Download page", download("page"), { class: "cg-button cg-ahead", title: "A web page that shows this viewpoint only" }),
    );
  }

  editComment() {
    this.stepper.setPlaying(false);
    const step = this.stepper.step;
    const text = html("textarea", { rows: 2, "aria-label": `Comment on step ${step}` }, this.stepper.lines[step].comment);
    const keep = () => this.shell.ask("comment", { step, text: text.value });
    const actions = [button(`Keep on step ${step}`, keep, { class: "cg-button cg-primary" }), button("Cancel", () => put(this.editor))];
    put(this.editor, text, html("div", { class: "cg-row" }, actions, html("span", { class: "cg-quiet" }, "Download the game to save its comments.")));
    text.focus({ preventScroll: true });
  }

  takeOverButton({ tone, move }) {
    if (tone !== "legal" || !move) return null;
    const details = { edition: this.scene.edition, step: this.stepper.shown, move };
    const goesOn = this.scene.story.branch !== null && details.step === this.stepper.last();
    const label = goesOn ? "Play this" : "What if? Play this instead";
    const graded = this.coach.tryButton(move);
    const look = `cg-button cg-ahead${graded ? "" : " cg-primary"}`;
    return [graded, button(label, () => this.shell.ask("take_over", details), { class: look })];
  }

  showWhatIf(whatIf) {
    if (!whatIf) return put(this.whatIf);
    const actions = html(
      "div",
      { class: "cg-row" },
      !whatIf.is_over && button("Let the bots finish", () => this.shell.ask("finish"), { class: "cg-button cg-primary" }),
      !whatIf.is_over && button("Go to my next move", () => this.stepper.jump(this.stepper.last())),
      whatIf.redeals > 0 && button(`Re-deal ${whatIf.redeals} times`, () => this.shell.ask("redeal")),
      button("Delete this branch", () => this.shell.ask("delete", { edition: this.scene.edition })),
    );
    const caveat = "The faint lines are the game as it was played. One outcome is mostly luck: a re-deal tells more.";
    put(this.whatIf, whatIf.outcomes.map((text) => html("p", {}, text)), html("p", { class: "cg-quiet" }, caveat), actions, this.report);
  }

  close() {
    clearTimeout(this.fetchTimer);
    this.stepper.setPlaying(false);
    this.shell.close();
  }
}

function render({ model, el }) {
  const viewer = new Viewer(model, el);
  return () => viewer.close();
}

export default { render };
