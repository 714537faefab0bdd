function render({ model, el }) {
  const { kit, frame } = model.get("_scene");
  const shell = new Shell(model);
  const table = new Table(kit, {
    arrowKeys: true,
    onPick(picks) {
      shell.judge(picks);
      if (!picks.length) inspector.hold(null);
    },
  });
  const inspector = new Inspector(table);
  shell.onVerdict(({ finding }) => inspector.hold(finding));

  const main = html("div", { class: "cg-main" }, table.node);
  const body = html("div", { class: "cg-body" }, main, html("div", { class: "cg-side" }, inspector.node));
  el.append(html("div", { class: "cg-panel cg-move-inspector", tabindex: -1 }, shell.error, body, table.words));
  table.show(frame);
  inspector.show(frame.inspection);
  return () => shell.close();
}

export default { render };
