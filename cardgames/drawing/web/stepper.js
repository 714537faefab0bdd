// Steps through a story. `source` supplies the frames, and hears of each step and pick.

const PACES = [[2800, "slow"], [1500, "normal"], [650, "fast"]];

class Stepper {
  constructor(kit, source) {
    Object.assign(this, { kit, source, step: 0, shown: null, lines: [], unit: "move", pace: 1500, timer: null });
    this.table = new Table(kit, { onPick: source.onPick });
    this.timeline = new Timeline((step) => this.jump(step));
    this.sentence = html("p", { class: "cg-sentence", "aria-live": "polite" });
    this.links = html("p", { class: "cg-links" });
    this.rule = html("div");
    this.comment = html("div");
    this.question = html("div", { class: "cg-question" });
    this.log = html("ol", { class: "cg-log", "aria-label": "The log" });
    this.tools = html("div", { class: "cg-row" });
    this.present = button("Present", () => this.setPresenting(!this.isPresenting()), {
      title: "Fill the screen, and hold back each move until it is revealed",
    });
    this.side = html("div", { class: "cg-side" }, html("div", { class: "cg-box cg-log-box" }, this.log));
    const story = html("div", { class: "cg-narration" }, this.sentence, this.links);
    const main = [this.table.node, this.makeControls(), story, this.rule, this.comment, this.question];
    this.main = html("div", { class: "cg-main" }, main, this.timeline.node);
    const body = html("div", { class: "cg-body" }, this.main, this.side);
    const bar = html("div", { class: "cg-row cg-bar" }, this.tools, this.present);
    const attributes = { class: "cg-panel cg-stepper", tabindex: 0, role: "group", "aria-label": "Replay viewer" };
    this.node = html("div", attributes, bar, body, this.table.words);
    // The log has no height until the panel is on the page.
    const follow = () => this.shown !== null && scrollWithin(this.log.parentNode, this.entries[this.shown]);
    new ResizeObserver(follow).observe(this.log.parentNode);
    this.node.addEventListener("keydown", (event) => this.onKey(event));
    this.node.addEventListener("fullscreenchange", () => document.fullscreenElement || this.setPresenting(false));
  }

  makeControls() {
    this.slider = html("input", { type: "range", min: 0, "aria-label": "Step", class: "cg-ahead" });
    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    this.counter = html("span", { class: "cg-counter" });
    this.autoplay = button("Play", () => this.setPlaying(!this.timer), { class: "cg-button cg-autoplay cg-ahead" });
    this.back = [
      iconButton("first", "First", () => this.jump(0)),
      iconButton("previous", "Previous", () => this.jump(this.neighbour(-1))),
    ];
    this.forward = [
      iconButton("next", "Next", () => this.jump(this.neighbour(1))),
      iconButton("last", "Last", () => this.jump(this.last())),
    ];
    this.forward[0].classList.add("cg-primary");
    this.forward[1].classList.add("cg-ahead");
    const unit = chooser("Step size", [["move", "by move"], ["turn", "by turn"]], "move", (to) => (this.unit = to));
    const pace = chooser("Pace", PACES, this.pace, (to) => (this.pace = to));
    pace.classList.add("cg-ahead");
    const controls = [this.back, this.forward, unit, this.autoplay, pace, this.slider, this.counter];
    return html("div", { class: "cg-row cg-controls" }, ...controls);
  }

  load(story, step) {
    Object.assign(this, { lines: story.lines, names: story.names, shown: null });
    this.slider.max = this.last();
    this.timeline.load(story.timeline);
    this.entries = story.lines.map((line, index) => this.logEntry(line, index));
    this.log.replaceChildren();
    for (const entry of this.entries) this.log.append(entry);
    this.go(step);
  }

  logEntry(line, step) {
    const opensTurn = step > 0 && line.turn !== this.lines[step - 1].turn;
    const label = [html("span", { class: "cg-number" }, `${line.key_seat ? "◆ " : ""}${step}`), html("span", {}, line.sentence)];
    if (line.comment) label[1].append(" ", html("i", {}, `“${line.comment}”`));
    const heading = opensTurn && html("div", { class: "cg-turn" }, `Turn ${line.turn} · ${this.names[line.mover]}`);
    return html("li", {}, heading, button(label, () => this.jump(step), { class: "cg-entry", tabindex: -1 }));
  }

  last() {
    return this.lines.length - 1;
  }

  // The next or previous step; by turn, the nearest one that closes a turn.
  neighbour(direction, unit = this.unit) {
    let step = this.step + direction;
    const isMidTurn = () => step > 0 && step < this.last() && this.lines[step].turn === this.lines[step + 1].turn;
    while (unit === "turn" && isMidTurn()) step += direction;
    return step;
  }

  // A step that the user asked for, which ends any autoplay.
  jump(step) {
    this.setPlaying(false);
    this.go(step);
  }

  go(step) {
    this.step = Math.max(0, Math.min(this.last(), step));
    this.slider.value = this.step;
    this.timeline.point(this.step);
    for (const control of this.back) control.setAttribute("aria-disabled", String(this.step === 0));
    for (const control of this.forward) control.setAttribute("aria-disabled", String(this.step === this.last()));
    this.refresh();
    this.source.onStep?.(this.step);
  }

  // Show the current step if its frame is here. Until it is, the old picture keeps its own sentence.
  refresh() {
    const frame = this.source.frameAt(this.step);
    if (!frame || this.shown === this.step) return;
    this.table.show(frame, this.flightsSince(this.shown));
    this.shown = this.step;
    this.node.dataset.step = this.step;
    this.tell(this.lines[this.step]);
    this.source.onShow?.(frame);
  }

  flightsSince(shown) {
    if (shown === null || Math.abs(shown - this.step) > 8) return null;
    const between = this.lines.slice(Math.min(shown, this.step) + 1, Math.max(shown, this.step) + 1);
    const flights = between.flatMap((line) => line.flights);
    return shown < this.step ? flights : flights.map(([card, from, to]) => [card, to, from]).reverse();
  }

  tell(line) {
    this.counter.textContent = `step ${this.step} of ${this.last()}`;
    this.sentence.textContent = line.sentence;
    put(this.links, line.rules.map((id) => ruleLink(this.kit.rules[id], this.rule)));
    put(this.rule);
    put(this.comment, line.comment && html("p", { class: "cg-comment", role: "note" }, line.comment));
    const mover = this.lines[this.step + 1]?.mover;
    const reveal = () => {
      this.node.focus({ preventScroll: true });
      this.jump(this.step + 1);
    };
    put(this.question, mover && [`What will ${this.names[mover]} do?`, button("Reveal", reveal, { class: "cg-button cg-primary" })]);

    const hadFocus = this.log.contains(document.activeElement);
    for (const old of this.log.querySelectorAll("[aria-current]")) {
      old.removeAttribute("aria-current");
      old.lastChild.tabIndex = -1;
    }
    const entry = this.entries[this.step];
    entry.setAttribute("aria-current", "step");
    entry.lastChild.tabIndex = 0;
    if (hadFocus) entry.lastChild.focus({ preventScroll: true });
    requestAnimationFrame(() => scrollWithin(this.log.parentNode, entry));
  }

  setPlaying(playing) {
    clearTimeout(this.timer);
    this.timer = null;
    this.autoplay.textContent = playing ? "Pause" : "Play";
    if (!playing) return;
    this.go(this.step === this.last() ? 0 : this.neighbour(1));
    // A comment needs time to be read.
    const pause = this.pace + Math.min(8000, 45 * this.lines[this.step].comment.length);
    if (this.step === this.last()) this.setPlaying(false);
    else this.timer = setTimeout(() => this.setPlaying(true), pause);
  }

  isPresenting() {
    return this.node.classList.contains("cg-presenting");
  }

  setPresenting(presenting) {
    this.setPlaying(false);
    this.node.classList.toggle("cg-presenting", presenting);
    this.present.textContent = presenting ? "Stop presenting" : "Present";
    // A browser may refuse; the moves are held back all the same.
    if (presenting) this.node.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement === this.node) document.exitFullscreen();
    this.node.focus({ preventScroll: true });
  }

  onKey(event) {
    if (event.target.matches("input, select, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
    const unit = event.shiftKey ? "turn" : this.unit;
    const steps = {
      ArrowLeft: this.neighbour(-1, unit),
      ArrowRight: this.neighbour(1, unit),
      PageUp: this.step - 1,
      PageDown: this.step + 1,
      Home: 0,
      End: this.last(),
    };
    if (!(event.key in steps)) return;
    event.preventDefault();
    event.stopPropagation();
    // The focused control may be redrawn, and the keys must go on working.
    if (event.target.closest(".cg-links, .cg-inspector, .cg-question")) this.node.focus({ preventScroll: true });
    this.jump(steps[event.key]);
  }
}
