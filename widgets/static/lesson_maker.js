// Play the solution on the board, tick what makes it right, and type the words.

const FIELDS = [
  ["title", "Title", 1],
  ["text", "Explanation (optional)", 2],
  ["task", "The goal, in your words", 2],
  ["hints", "Hints, one a line, from a nudge to the answer", 3],
];

function render({ model, el }) {
  const shell = new Shell(model);
  const board = new Board(model.get("_kit"), shell);
  const [moves, goals, saved] = [html("p"), html("fieldset"), html("p", { role: "status" })];
  const fields = FIELDS.map(([name, , rows]) => html("textarea", { name, rows }));
  const ticked = () => [...goals.querySelectorAll(":checked")].map((box) => box.value);
  const send = (action) => () => {
    put(saved);
    shell.ask(action, { goals: ticked(), ...Object.fromEntries(fields.map(({ name, value }) => [name, value])) });
  };
  shell.hear("saved", ({ text }) => put(saved, text));

  const actions = html("div", { class: "cg-row" }, button("Save the lesson", send("save"), { class: "cg-button cg-primary" }), button("Download it", send("download")));
  const typed = FIELDS.map(([, label], index) => html("label", {}, label, fields[index]));
  const form = html("div", { class: "cg-box cg-lesson-form" }, goals, typed, actions, shell.error, saved);
  const turn = html("div", { class: "cg-main cg-turn-box" }, board.prompt, board.actions, board.feedback);
  const main = html("div", { class: "cg-main" }, board.table.node, html("div", { class: "cg-row" }, deliberateButton("Undo", () => shell.ask("undo")), moves), turn);
  const body = html("div", { class: "cg-body" }, main, html("div", { class: "cg-side" }, form));
  el.append(html("div", { class: "cg-panel cg-lesson-maker", tabindex: -1 }, body, board.table.words));

  shell.watch("_scene", (scene) => {
    const [kept, hadFocus] = [ticked(), turn.contains(document.activeElement)];
    board.show(scene, scene.flights);
    if (!scene.decision) board.prompt.textContent = scene.status;
    if (hadFocus) board.takeFocus();
    moves.textContent = scene.moves.join(" · ") || `Play the solution as ${scene.seat}, and the other seats' replies too.`;
    const boxes = scene.goals.map((words) => html("label", {}, html("input", { type: "checkbox", value: words, checked: kept.includes(words) }), words));
    put(goals, html("legend", {}, "The lesson is solved when"), boxes.length ? boxes : html("p", { class: "cg-quiet" }, "Choices appear as you play."));
  });
  return () => shell.close();
}

export default { render };
