function render({ model, el }) {
  const shell = new Shell(model);
  const offer = (what, label) => button(label, () => shell.ask("download", { what }));
  const buttons = [offer("results", "Download the results (CSV)"), offer("scores", "Download the open game's scores (CSV)")];
  el.append(html("div", { class: "cg-panel", style: "padding: 2px; background: none" }, shell.error, html("div", { class: "cg-row" }, buttons)));
  return () => shell.close();
}

export default { render };
