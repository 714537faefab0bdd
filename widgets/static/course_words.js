// A newcomer reads no notation: wherever a sentence has "Y4", the course shows the card's corner.

// Cards whose notation is a plain word, such as Trap, already read as one.
function isCode(kit, word) {
  return Object.hasOwn(kit.cards, word) && word === word.toUpperCase();
}

function pictured(kit, text) {
  return text.split(/(\w+)/).map((word) => (isCode(kit, word) ? miniCard(kit, word) : word));
}

// A move begins like the button that makes it.
function picturedMove(kit, move) {
  return html("span", { class: "cg-move" }, pictured(kit, move[0].toUpperCase() + move.slice(1)));
}

function paragraphs(kit, text) {
  return text.split("\n\n").filter(Boolean).map((paragraph) => html("p", {}, pictured(kit, paragraph)));
}

// A link to a rule, and the place where it opens.
function linkedRule(rule) {
  const holder = html("div");
  return [html("p", { class: "cg-links" }, ruleLink(rule, holder)), holder];
}

// Refill a node only when what it shows has changed, so that a live region says each thing once.
function refill(node, source, build) {
  const shown = JSON.stringify(source);
  if (node.shown !== shown) put(node, build());
  node.shown = shown;
}
