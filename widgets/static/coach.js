// What the coach shows in any panel: its advice, a grade, and what a seat can know.

const GRADES = { best: "✓ Best", fine: "✓ Fine", mistake: "? Mistake", blunder: "?? Blunder" };

function coachBox(label, ...children) {
  return html("div", { class: "cg-box cg-coach-box", tabindex: 0, role: "group", "aria-label": label }, ...children);
}

function modeNote(model) {
  const note = model.get("_mode_note");
  return note && html("p", { class: "cg-mode" }, note);
}

function minis(kit, cards) {
  return html("span", { class: "cg-minis" }, cards.map((card) => miniCard(kit, card)));
}

// A bar from 0 to 100%, with a whisker of one standard error each way.
function chanceBar(chance, error = 0) {
  const percent = (part) => `${100 * Math.min(1, Math.max(0, part))}%`;
  const whisker = error > 0 && html("i", { style: `left:${percent(chance - error)};right:${percent(1 - chance - error)}` });
  return html("span", { class: "cg-chance", "aria-hidden": "true" }, html("b", { style: `width:${percent(chance)}` }), whisker);
}

// `actionFor(move)` may give a button to stand beside a move.
function adviceList({ summary, moves }, actionFor = () => null) {
  const entry = ({ move, win, error, chance, verdict, reason }) => {
    const figures = [chanceBar(win, error), html("b", {}, chance), html("span", { class: "cg-verdict" }, verdict)];
    const heading = html("div", { class: "cg-rated" }, html("code", {}, move), actionFor(move));
    const attributes = { "data-move": move, "data-verdict": verdict };
    return html("li", attributes, heading, html("div", { class: "cg-figures" }, figures), html("p", { class: "cg-quiet" }, reason));
  };
  return [html("p", { class: "cg-headline" }, summary), html("ol", { class: "cg-advice" }, moves.map(entry))];
}

function gradeLine({ grade, is_mistake, move, remark }) {
  const badge = html("b", { class: `cg-tone cg-${is_mistake ? "refused" : "legal"}` }, GRADES[grade]);
  return html("p", {}, badge, " ", html("code", {}, move), ` ${remark}`);
}

// "What can I know?". It asks the kernel only while it is open, and drops any answer but the latest.
class KnowledgeBox {
  constructor(shell) {
    this.shell = shell;
    this.node = coachBox("What can I know?");
    this.node.hidden = true;
    shell.hear("knowledge", (message) => message.ticket === this.ticket && this.show(message));
  }

  // `keepsOld` leaves the last answer up until the new one is here, which is right only for the same reader.
  ask(kit, details, keepsOld) {
    Object.assign(this, { kit, ticket: String(Math.random()) });
    if (!keepsOld || this.node.hidden) put(this.node);
    if (!this.node.hidden) this.shell.ask("know", { ticket: this.ticket, quiet: true, ...details });
  }

  show({ headline, places, unseen, odds, model }) {
    const group = (title, note, ...body) => {
      const heading = html("p", { class: "cg-group" }, html("b", {}, title), note && html("span", {}, ` · ${note}`));
      return html("div", { role: "group", "aria-label": title }, heading, ...body);
    };
    const pile = (cards, caption) => html("span", { class: "cg-pile" }, minis(this.kit, cards), html("small", {}, caption));
    const place = ({ title, note, sightings }) => {
      const piles = sightings.map(({ cards, since }) => pile(cards, since));
      return group(title, note, html("div", { class: "cg-row cg-piles" }, piles));
    };
    const row = ({ what, figure, chance }) => html("div", { class: "cg-odds" }, html("span", {}, what), chanceBar(chance), html("b", {}, figure));
    const count = unseen.reduce((sum, [, copies]) => sum + copies, 0);
    const unseenCards = html("div", { class: "cg-row" }, unseen.map(([card, copies]) => pile([card], copies > 1 && `×${copies}`)));
    put(
      this.node,
      html("p", { class: "cg-headline" }, headline),
      places.map(place),
      odds.map(({ topic, rows }) => group(topic, "", rows.map(row))),
      group("Cards unseen", count ? String(count) : "none", unseenCards),
      html("p", { class: "cg-small-print" }, model),
    );
  }
}
