// Above a lesson: a stepping stone for each lesson, and a drawer with the list, the drills and the learner.

class CourseBar {
  constructor(shell) {
    this.shell = shell;
    this.stones = html("div", { class: "cg-stones", role: "toolbar", "aria-label": "Lessons", onkeydown: (event) => this.walk(event) });
    this.toggle = button("", () => this.setOpen(this.drawer.hidden), { "aria-expanded": "false" });
    this.list = html("ol", { class: "cg-contents" });
    this.drills = html("div", { class: "cg-row", role: "group", "aria-label": "Drills" });
    this.drawer = html("div", { class: "cg-course-drawer", hidden: "" }, this.makeLearnerRow(), this.list, this.drills);
    this.node = html("div", {}, html("div", { class: "cg-row cg-bar" }, this.stones, this.toggle), this.drawer);
  }

  makeLearnerRow() {
    const rename = () => this.shell.ask("rename", { learner: this.name.value });
    this.name = html("input", { type: "text", maxlength: 100, autocomplete: "off", onkeydown: (event) => event.key === "Enter" && rename() });
    const ask = (asking) => {
      [this.reset.hidden, this.confirm.hidden] = [asking, !asking];
      (asking ? this.confirm.lastChild : this.reset).focus();
    };
    const forget = () => {
      ask(false);
      this.shell.ask("reset");
    };
    this.reset = button("Reset my progress", () => ask(true));
    this.confirm = html("span", { class: "cg-row", hidden: "" }, "Forget your answers in this course?", deliberateButton("Yes, forget them", forget), button("No", () => ask(false)));
    const download = button("Download my answers", () => this.shell.ask("download"));
    return html("div", { class: "cg-row" }, labelled("Your name", this.name), button("Use this name", rename), download, this.reset, this.confirm);
  }

  setOpen(isOpen) {
    this.drawer.hidden = !isOpen;
    this.toggle.setAttribute("aria-expanded", String(isOpen));
  }

  go(action, details) {
    this.setOpen(false);
    this.shell.ask(action, details);
  }

  // The stones are one tab stop, and the arrows move between them.
  walk(event) {
    const next = { ArrowLeft: event.target.previousSibling, ArrowRight: event.target.nextSibling }[event.key];
    next?.focus();
  }

  show({ lessons, index, drills, learner, compact }) {
    this.node.hidden = compact && lessons.length === 1;
    this.toggle.hidden = compact;
    refill(this.toggle, [learner], () => {
      this.name.value = learner;
      return `☰ ${drills.length ? "Lessons, drills" : "Lessons"} and name: ${learner}`;
    });
    refill(this.stones, [lessons, index], () => lessons.map((lesson, number) => this.stone(lesson, number, index)));
    refill(this.list, [lessons], () => lessons.map((lesson, number) => this.entry(lesson, number)));
    const drill = ([name, title]) => button(title, () => this.go("drill", { name }));
    refill(this.drills, [drills], () => drills.length > 0 && [html("b", {}, "Endless drills"), ...drills.map(drill)]);
  }

  stone({ title, done }, index, current) {
    const label = `${index + 1}. ${title}${done ? " (done)" : ""}`;
    const attributes = { class: `cg-stone${done ? " cg-done" : ""}`, title: label, "aria-label": label, "aria-current": index === current && "step" };
    return button(done ? "✓" : String(index + 1), () => this.go("open", { index }), { ...attributes, tabindex: index === (current ?? 0) ? 0 : -1 });
  }

  entry({ title, done }, index) {
    const tick = done && html("b", { class: "cg-tone cg-legal", role: "img", "aria-label": "done" }, " ✓");
    return html("li", {}, button(title, () => this.go("open", { index }), { class: "cg-link" }), tick);
  }
}
