// The coach in a replay viewer: the review under the score timeline, and another try at a decision.

class ViewerCoach {
  // `viewer` is the Viewer, whose stepper is made anew for each kind of game.
  constructor(viewer) {
    const { shell, model } = viewer;
    Object.assign(this, { viewer, shell, model, step: null });
    this.knowledge = new KnowledgeBox(shell);
    this.knowButton = button("What can I know?", () => this.toggleKnowledge(), { "aria-pressed": "false", class: "cg-button cg-toggle" });
    this.chart = new Timeline((step) => viewer.stepper.jump(step));
    this.here = html("div", { class: "cg-here", tabindex: 0, role: "group", "aria-label": "The decision on show" });
    this.retry = html("div", { class: "cg-remark cg-retry cg-ahead", role: "status" });
    this.node = html("div", { class: "cg-review cg-ahead", role: "group", "aria-label": "The coach's review" });
    this.bar = html("progress", { "aria-label": "Decisions reviewed" });
    this.count = html("span", { class: "cg-counter" });
    shell.listen("change:_review", () => this.showReview());
    shell.listen("change:_retry", () => this.showRetry());
  }

  attach(stepper) {
    stepper.side.lastChild.before(this.knowledge.node);
    stepper.rule.before(this.retry);
    stepper.main.parentNode.after(this.node);
  }

  toggleKnowledge() {
    const opens = this.knowledge.node.hidden;
    this.knowledge.node.hidden = !opens;
    this.knowButton.setAttribute("aria-pressed", String(opens));
    this.askWhatIsKnown(false);
  }

  askWhatIsKnown(keepsOld) {
    const { kit, edition } = this.viewer.scene;
    this.knowledge.ask(kit, { edition, step: this.step }, keepsOld);
  }

  // The table shows another step, or the same step of a new scene.
  follow(step) {
    const isSameScene = this.scene === this.viewer.scene;
    Object.assign(this, { step, scene: this.viewer.scene });
    this.askWhatIsKnown(isSameScene);
    if (isSameScene) this.showHere();
    else this.showReview();
    this.showRetry();
  }

  // The reviewed decision that is to be made in the position on show.
  decision() {
    if (this.scene?.story.branch !== null) return null;
    return this.model.get("_review").decisions?.find(({ step }) => step === this.step + 1);
  }

  tryButton(move) {
    const decision = this.decision();
    const ask = () => this.shell.ask("retry", { step: decision.step, move });
    return decision && button("Try this: how good is it?", ask, { class: "cg-button cg-primary cg-ahead" });
  }

  showReview() {
    if (!this.scene) return;
    const review = this.model.get("_review");
    const { names, branch, viewpoint } = this.scene.story;
    const hadFocus = this.node.contains(document.activeElement);
    this.node.hidden = branch !== null;
    if ("total" in review) this.showProgress(review, names[review.seat]);
    else put(this.node, review.decisions && this.report(review), this.invitation(names, review.seat ?? viewpoint), modeNote(this.model));
    this.showHere();
    if (hadFocus && !this.node.contains(document.activeElement)) this.viewer.stepper.node.focus({ preventScroll: true });
  }

  invitation(names, likely) {
    let seat = Object.hasOwn(names, likely) ? likely : Object.keys(names)[0];
    const whose = chooser("Seat to review", Object.entries(names), seat, (chosen) => (seat = chosen));
    const start = button("Review", () => this.shell.ask("review", { seat }));
    return html("div", { class: "cg-row" }, labelled("Let the coach grade the moves of", whose), start);
  }

  // The row stays the same node while the bar grows, so that a click on Stop is not lost.
  showProgress({ done, total }, name) {
    Object.assign(this.bar, { max: total, value: done });
    this.count.textContent = `${done} of ${total} decisions`;
    if (done > 0 && this.node.contains(this.bar)) return;
    const stop = button("Stop", () => this.shell.ask("review", { seat: null }));
    put(this.node, html("div", { class: "cg-row" }, `Reviewing ${name}'s moves`, this.bar, this.count, stop), modeNote(this.model));
  }

  report({ chart, sentences, decisions, small_print }) {
    this.chart.load(chart);
    const mistake = (decision) => {
      const again = () => {
        this.shell.ask("try_again", { step: decision.step });
        this.viewer.stepper.table.node.scrollIntoView({ block: "nearest" });
      };
      const label = { "aria-label": `Try again at step ${decision.step}` };
      return html("li", {}, html("span", { class: "cg-number" }, `step ${decision.step}`), gradeLine(decision), button("Try again", again, label));
    };
    const mistakes = html("ol", { class: "cg-mistakes" }, decisions.filter(({ is_mistake }) => is_mistake).map(mistake));
    // The columns are those of the table above, so that the two charts line up.
    const main = html("div", { class: "cg-main" }, this.chart.node, html("p", {}, sentences.join(" ")), mistakes);
    return [html("div", { class: "cg-body" }, main, this.here), html("p", { class: "cg-small-print" }, small_print)];
  }

  showHere() {
    if (!this.model.get("_review").decisions) return;
    this.chart.point(this.step);
    const decision = this.decision();
    const pointer = html("p", { class: "cg-quiet" }, "Click a dot on the line to see a decision and the coach's advice for it.");
    put(this.here, decision ? [html("p", { class: "cg-group" }, "Played in this position:"), gradeLine(decision), this.folded(decision.advice, !decision.is_mistake)] : pointer);
  }

  // At a mistake it starts folded, so that it does not spoil another try.
  folded(advice, open) {
    return html("details", { open }, html("summary", {}, "The coach's advice"), adviceList(advice));
  }

  showRetry() {
    const { step, thinking, graded } = this.model.get("_retry");
    const decision = this.decision();
    if (!decision || decision.step !== step) return put(this.retry);
    const task = `Find a better move than “${decision.move}”: click one in the list of moves, or pick cards, and press “Try this”.`;
    const verdict = graded && [gradeLine(graded), html("p", { class: "cg-quiet" }, graded.reason)];
    put(this.retry, verdict || html("p", {}, thinking ? `The coach is trying “${thinking}”…` : task), this.folded(decision.advice, false));
  }
}
