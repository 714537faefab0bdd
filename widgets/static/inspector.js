// The move inspector: chips for the findings, and one place that explains the chip or the picked cards.

const TONES = { legal: "✓ Legal", later: "✓ Legal later in this turn", near: "… Not yet", refused: "✗ Not allowed" };
const MOST_MINIS = 8;

function findingChip(kit, finding, attributes) {
  const minis = finding.cards.slice(0, MOST_MINIS).map((card) => miniCard(kit, card));
  const more = finding.cards.length > MOST_MINIS && `+${finding.cards.length - MOST_MINIS}`;
  const cards = minis.length > 0 && html("span", { class: "cg-minis" }, minis, more);
  const label = html("span", {}, finding.label);
  const chip = { type: "button", class: `cg-chip cg-${finding.tone}`, "data-move": finding.move };
  return html("button", { ...chip, ...attributes }, cards, label);
}

function explanation(kit, finding) {
  const title = finding.move && finding.tone !== "refused" ? html("code", {}, finding.move) : finding.label;
  const tone = html("b", { class: `cg-tone cg-${finding.tone}` }, TONES[finding.tone]);
  const rule = html("div");
  const link = finding.rule && html("p", { class: "cg-links" }, ruleLink(kit.rules[finding.rule], rule));
  return [html("p", {}, tone, " ", title), html("p", {}, finding.facts.join(" ")), link, rule];
}

class Inspector {
  // `actionFor(finding)` may give a button to show with a finding that was clicked or picked.
  constructor(table, actionFor = () => null) {
    Object.assign(this, { table, actionFor, held: null });
    this.list = html("div", { class: "cg-findings" });
    this.detail = html("div", { class: "cg-detail", "aria-live": "polite", tabindex: 0, role: "group", "aria-label": "Explanation" });
    const attributes = { class: "cg-box cg-inspector", role: "group", "aria-label": "Move inspector" };
    this.node = html("div", attributes, this.list, this.detail);
  }

  show(inspection) {
    this.canPick = inspection.groups.length > 0;
    put(this.list, html("p", { class: "cg-headline" }, inspection.headline), inspection.groups.map((group) => this.group(group)));
    // Scrolling now would lay the page out once more in every step.
    requestAnimationFrame(() => (this.list.scrollTop = 0));
    this.detail.hidden = !this.canPick;
    this.hold(null);
  }

  group({ title, note, findings }) {
    const heading = html("p", { class: "cg-group" }, html("b", {}, title), note && html("span", {}, ` · ${note}`));
    const chips = html("div", { class: "cg-row" }, findings.map((finding) => this.chip(finding)));
    return html("div", { role: "group", "aria-label": title }, heading, chips);
  }

  chip(finding) {
    const chip = findingChip(this.table.kit, finding, {
      "aria-pressed": "false",
      onpointerenter: () => this.explain(finding),
      onpointerleave: () => this.explain(this.held),
      onfocus: () => this.explain(finding),
      onblur: () => this.explain(this.held),
      onclick: () => {
        const letGo = this.held === finding;
        if (this.table.picked.length) this.table.setPicked([]);
        this.hold(letGo ? null : finding, chip);
      },
    });
    return chip;
  }

  // Keep a finding on show after the pointer has left: a clicked chip, or the verdict on picked cards.
  hold(finding, chip = null) {
    this.held = finding;
    for (const other of this.list.querySelectorAll(".cg-chip")) {
      other.setAttribute("aria-pressed", String(Boolean(finding) && other === chip));
    }
    this.detail.classList.toggle("cg-held", Boolean(finding));
    this.explained = undefined;
    this.explain(finding);
  }

  explain(finding) {
    // Redrawing the same finding would swallow a click that is on its way to the buttons here.
    if (finding === this.explained) return;
    this.explained = finding;
    const isVerdict = finding === this.held && this.table.picked.length > 0;
    this.table.spotlight(finding && !isVerdict ? finding.lights : []);
    if (!finding) {
      const advice = "Point at a move to see what it would do. Click cards on the table to ask what they make.";
      return put(this.detail, this.canPick && html("p", { class: "cg-quiet" }, advice));
    }
    const clear = isVerdict && button("Put the cards back", () => this.table.setPicked([]));
    const actions = finding === this.held && html("div", { class: "cg-row" }, this.actionFor(finding), clear);
    put(this.detail, explanation(this.table.kit, finding), actions);
  }
}
