// A lesson beside its table: the words, the task, the hints and the mark.

// Time to read a move's sentence before the next move is shown.
const PAUSE = { least: 900, perLetter: 22, most: 3200 };

class LessonBoard extends Board {
  // A bright Yield or Draw would look like the advice, only because it needs no cards.
  lightActions(actions) {
    const hasChoice = actions.filter(({ state }) => state !== "idle").length > 1;
    const isModest = (index) => hasChoice && this.unpickedActions[index].state === "ready";
    super.lightActions(actions.map((action, index) => (isModest(index) ? { state: "possible" } : action)));
  }

  refuse({ reason, rule, marks, advice }) {
    this.shell.judge([]);
    this.table.mark("cg-offending", marks);
    const verdict = html("b", { class: "cg-tone cg-refused" }, `${TONES.refused}.`);
    put(this.feedback, html("p", {}, verdict, pictured(this.kit, ` ${reason} ${advice}`)), linkedRule(this.kit.rules[rule]));
  }
}

class CoursePanel {
  constructor(model, el) {
    // One object for good: lessons differ in their rules, and a folder's even in their game.
    const kit = { ...model.get("_kit") };
    Object.assign(this, { model, kit, shell: new Shell(model), scene: null, timer: null });
    this.board = new LessonBoard(kit, this.shell);
    this.bar = new CourseBar(this.shell);
    this.quiz = new QuizForm(kit, (given) => this.ask("answer", { given }));
    this.notice = html("p", { class: "cg-error", role: "alert" });
    this.told = html("div", { class: "cg-story", role: "log", "aria-label": "The latest moves" });
    const table = html("div", { class: "cg-main" }, this.board.table.node, this.board.actions, this.told);
    const body = html("div", { class: "cg-course-body" }, this.makePage(), table);
    const attributes = { class: "cg-panel cg-course", tabindex: -1, role: "group", "aria-label": "Course" };
    this.node = html("div", attributes, this.shell.error, this.notice, this.bar.node, body, this.board.table.words);
    el.append(this.node);
    this.shell.watch("_scene", (scene) => this.show(scene));
  }

  makePage() {
    this.words = html("div", { class: "cg-lesson-words", tabindex: -1 });
    this.guidance = html("div", { class: "cg-guidance", "aria-live": "polite" });
    this.hints = html("div", { class: "cg-hints", "aria-live": "polite" });
    this.result = html("div", { class: "cg-result", "aria-live": "polite", tabindex: -1 });
    this.buttons = Object.fromEntries(["next", "undo", "retry", "hint"].map((action) => [action, deliberateButton("", () => this.ask(action))]));
    const controls = html("div", { class: "cg-row cg-controls" }, this.quiz.button, Object.values(this.buttons));
    const parts = [this.words, this.quiz.node, this.guidance, this.hints, this.board.feedback, this.result, controls];
    return html("div", { class: "cg-lesson" }, parts);
  }

  ask(action, details = {}) {
    this.shell.ask(action, { token: this.scene.token, ...details });
  }

  show(scene) {
    const before = this.scene;
    const hadFocus = this.node.contains(document.activeElement);
    const isNewTable = scene.token !== before?.token;
    this.scene = scene;
    Object.assign(this.kit, this.model.get("_kit"));
    this.board.table.addArt(this.kit.art);
    if (isNewTable) this.showTable(scene);
    this.board.table.spotlight(scene.answer?.lights ?? []);
    if (!scene.automatic) this.bar.show(scene);
    Object.assign(this.notice, { textContent: scene.notice, hidden: !scene.notice });
    this.showWords(scene);
    this.quiz.show(scene);
    refill(this.guidance, [scene.guidance], () => paragraphs(this.kit, scene.guidance ?? ""));
    this.showHints(scene);
    this.showResult(scene);
    this.showControls(scene);
    Object.assign(this.node.dataset, { lesson: scene.lesson.id, token: scene.token, waiting: scene.automatic });
    if (hadFocus && isNewTable) this.passFocus(scene.sitting !== before.sitting);
  }

  showTable(scene) {
    this.board.show(scene, scene.moved ? scene.flights : null);
    // Only a new sentence is added to the log, so that it alone is announced.
    if (scene.moved) this.told.append(html("p", {}, scene.told.at(-1)));
    else put(this.told, scene.told.map((sentence) => html("p", {}, sentence)));
    while (this.told.children.length > scene.told.length) this.told.firstChild.remove();
    clearTimeout(this.timer);
    const pause = Math.min(PAUSE.most, PAUSE.least + PAUSE.perLetter * (scene.told.at(-1)?.length ?? 0));
    if (scene.automatic) this.timer = setTimeout(() => this.ask("advance", { quiet: true }), pause);
  }

  showWords({ lesson, index, lessons, drills_solved, compact }) {
    const place = index === null ? `Drill · ${drills_solved} solved` : compact ? "Try it" : `Lesson ${index + 1} of ${lessons.length}`;
    refill(this.words, [lesson, place], () => [
      html("p", { class: "cg-quiet" }, `${place} · You are ${lesson.seat}`),
      html("p", { class: "cg-lesson-title", role: "heading", "aria-level": 2 }, lesson.title),
      ...paragraphs(this.kit, lesson.text),
      html("p", { class: "cg-task" }, pictured(this.kit, lesson.task)),
    ]);
  }

  showHints({ hints, answer, result, automatic, quiz }) {
    const isOver = automatic || result?.solved || (result && !quiz);
    const moves = answer?.moves.flatMap((move, index) => [index > 0 && ", ", picturedMove(this.kit, move)]);
    const words = moves?.length === 0 ? ["No sure way on can be found from here. Start again to see one."] : moves;
    const line = (label, content) => html("p", {}, html("b", {}, `${label}: `), content);
    refill(this.hints, [hints, answer, isOver], () => {
      if (isOver || !(answer || hints.length)) return [];
      return answer ? line("Answer", words) : line("Hint", pictured(this.kit, hints.at(-1)));
    });
  }

  showResult({ result, lesson, token }) {
    this.result.className = `cg-result cg-${result?.solved ? "legal" : result?.is_open ? "near" : "refused"}`;
    refill(this.result, [result, token], () => {
      if (!result) return [];
      const verdict = !result.is_open && html("b", { class: "cg-tone" }, result.solved ? "✓ Done. " : "✗ Not quite. ");
      const rules = result.solved ? lesson.rules : [result.rule].filter(Boolean);
      const cards = rules.map((rule) => ruleCard(this.kit.rules[rule]));
      const more = cards.length > 0 && html("details", {}, html("summary", {}, "In the rulebook"), cards);
      return [html("p", {}, verdict, pictured(this.kit, result.feedback)), more];
    });
  }

  showControls({ result, quiz, can_undo, hints_left, answer, automatic, index, lessons, drills }) {
    const isSolved = Boolean(result?.solved);
    const isLost = Boolean(result) && !isSolved && !quiz;
    const set = (action, label, isShown, isMain = false) => {
      const className = `cg-button${isMain ? " cg-primary" : ""}`;
      Object.assign(this.buttons[action], { textContent: label, hidden: !isShown, className });
    };
    const isLast = index === lessons.length - 1;
    set("next", index === null ? "Another one" : isLast ? "Try a drill" : "Next lesson", isSolved && (!isLast || drills.length > 0), true);
    set("undo", "Take that back", can_undo && !isSolved && !automatic, isLost);
    set("retry", "Start again", (can_undo || isSolved) && !automatic);
    set("hint", hints_left ? "Hint" : "Show the answer", !isSolved && !isLost && !automatic);
    this.buttons.hint.setAttribute("aria-disabled", String(Boolean(answer)));
  }

  // Never onto a button: a key pressed twice would skip a lesson.
  passFocus(isNewSitting) {
    const { decision, result, quiz } = this.scene;
    const answering = this.quiz.node.contains(document.activeElement) || this.bar.drawer.contains(document.activeElement);
    if (answering && document.activeElement.checkVisibility()) return;
    if (isNewSitting) this.words.focus({ preventScroll: true });
    else if (decision) this.board.takeFocus();
    else (result ? this.result : quiz ? this.words : this.node).focus({ preventScroll: true });
  }

  close() {
    clearTimeout(this.timer);
    this.shell.close();
  }
}

function render({ model, el }) {
  const panel = new CoursePanel(model, el);
  return () => panel.close();
}

export default { render };
