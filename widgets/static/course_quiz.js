// The form of a quiz: choices to tick, a number to type, or the moves found so far.

class QuizForm {
  constructor(kit, onAnswer) {
    Object.assign(this, { kit, onAnswer });
    this.node = html("div", { class: "cg-quiz", role: "group", "aria-label": "The quiz" });
    this.button = deliberateButton("", () => this.submit(), { class: "cg-button cg-primary" });
  }

  // The form is kept after a wrong answer, so that the ticks can be corrected.
  show({ quiz, lesson, sitting }) {
    this.node.hidden = !quiz;
    refill(this.node, [quiz, lesson.id, sitting], () => quiz && this[quiz.sort](quiz));
    this.button.hidden = !quiz || Boolean(quiz.solution);
    this.button.textContent = quiz?.sort === "find" ? "That is all of them" : "Check";
  }

  submit() {
    const inputs = [...this.node.querySelectorAll("input")];
    this.onAnswer(inputs.filter((input) => input.type !== "checkbox" || input.checked).map((input) => input.value));
  }

  input(attributes) {
    return html("input", { onkeydown: (event) => event.key === "Enter" && !event.repeat && this.submit(), ...attributes });
  }

  choose({ choices, solution, reasons }) {
    return choices.map((choice) => {
      const words = picturedMove(this.kit, choice);
      if (!solution) return html("label", { class: "cg-choice" }, this.input({ type: "checkbox", value: choice }), words);
      const isRight = solution.includes(choice);
      const mark = html("b", { class: "cg-tone", role: "img", "aria-label": isRight ? "Yes" : `No. ${reasons[choice] ?? ""}` }, isRight ? "✓" : "✗");
      return html("div", { class: `cg-choice cg-${isRight ? "legal" : "refused"}`, title: reasons[choice] }, mark, words);
    });
  }

  number({ solution }) {
    if (solution) return html("div", { class: "cg-choice cg-legal" }, html("b", { class: "cg-tone" }, "✓"), solution[0]);
    return labelled("Your answer", this.input({ type: "text", inputmode: "numeric", size: 5, maxlength: 12, autocomplete: "off" }));
  }

  find({ found }) {
    const entry = (move) => html("div", { class: "cg-choice cg-legal" }, html("b", { class: "cg-tone" }, "✓"), picturedMove(this.kit, move));
    return html("div", { class: "cg-quiz", "aria-live": "polite" }, found.map(entry));
  }
}
