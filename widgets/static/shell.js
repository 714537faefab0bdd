// What every live panel does the same way: listening to the kernel, showing errors and offering downloads.

// A file must be offered once, however many views show the panel.
const offered = new WeakSet();

class Shell {
  constructor(model) {
    this.model = model;
    this.undo = [];
    this.error = html("p", { class: "cg-error", role: "alert" });
    this.watch("error", (text) => this.showError(text));
    this.hear("download", (message) => {
      if (offered.has(message)) return;
      offered.add(message);
      const href = URL.createObjectURL(new Blob([message.text], { type: "application/octet-stream" }));
      html("a", { href, download: message.name }).click();
      URL.revokeObjectURL(href);
    });
  }

  showError(text) {
    this.error.textContent = text;
    this.error.hidden = !text;
  }

  listen(event, handler) {
    this.model.on(event, handler);
    this.undo.push(() => this.model.off(event, handler));
  }

  // Call `handler` with a trait's value, now and whenever it changes.
  watch(trait, handler) {
    this.listen(`change:${trait}`, () => handler(this.model.get(trait)));
    handler(this.model.get(trait));
  }

  hear(kind, handler) {
    this.listen("msg:custom", (message) => message.kind === kind && handler(message));
  }

  ask(action, details = {}) {
    try {
      this.model.send({ do: action, ...details });
    } catch {
      this.showError("This panel has lost its kernel. Run its cell again.");
    }
  }

  // Ask about some picked cards. Only the answer to the latest question reaches `onVerdict`.
  judge(picks, details = {}) {
    this.ticket = String(Math.random());
    if (picks.length) this.ask("pick", { picks, ticket: this.ticket, ...details });
  }

  onVerdict(handler) {
    this.hear("verdict", (message) => message.ticket === this.ticket && handler(message));
  }

  close() {
    for (const undo of this.undo) undo();
  }
}
