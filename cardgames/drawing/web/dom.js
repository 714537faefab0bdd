// Small builders. Text always goes in as text; only drawings made in Python are set as markup.

const SVG = "http://www.w3.org/2000/svg";
const FOCUSABLE = new Set(["button", "input", "select", "textarea", "summary", "a"]);

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L5.5 8z",
  previous: "M11 2.5v11L4 8z",
  next: "M5 2.5v11L12 8z",
  last: "M11 3h2v10h-2zM3 3v10l7.5-5z",
};

function fill(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value !== undefined && value !== null && value !== false) node.setAttribute(key, value);
  }
  // Without this, JupyterLab's shortcuts fire too: "d d" would delete the cell.
  if (FOCUSABLE.has(node.localName) || node.hasAttribute("tabindex")) node.dataset.lmSuppressShortcuts = "true";
  node.append(...children.flat().filter(Boolean));
  return node;
}

function html(name, attributes = {}, ...children) {
  return fill(document.createElement(name), attributes, children);
}

function svg(name, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, name), attributes, children);
}

function put(node, ...children) {
  node.replaceChildren(...children.flat().filter(Boolean));
}

function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", class: "cg-button", onclick, ...attributes }, label);
}

function iconButton(icon, label, onclick) {
  const picture = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] }));
  return button(picture, onclick, { class: "cg-button cg-icon", "aria-label": label, title: label });
}

// A drop-down of [value, text] pairs.
function chooser(label, options, chosen, onchange) {
  const items = options.map(([value, text]) => html("option", { selected: value === chosen }, text));
  const select = html("select", { "aria-label": label }, items);
  select.addEventListener("change", () => onchange(options[select.selectedIndex][0]));
  return select;
}

function labelled(label, control) {
  return html("label", { class: "cg-labelled" }, label, control);
}

function ruleCard(rule) {
  const badge = html("span", { class: `cg-origin cg-origin-${rule.origin}`, title: rule.meaning }, rule.origin);
  return html("p", { class: "cg-rule" }, html("b", {}, rule.title), " ", badge, " ", rule.text);
}

// A link that opens its rule in `holder`, and closes it again.
function ruleLink(rule, holder) {
  const toggle = () => {
    const opening = link.getAttribute("aria-expanded") === "false";
    for (const other of link.parentNode.querySelectorAll(".cg-link")) other.setAttribute("aria-expanded", "false");
    link.setAttribute("aria-expanded", String(opening));
    put(holder, opening && ruleCard(rule));
  };
  const link = button(`Rule: ${rule.title}`, toggle, { class: "cg-link", "aria-expanded": "false" });
  return link;
}

// The corner of a card, as it shows in a fan.
function miniCard(kit, card) {
  const { art, name } = kit.cards[card];
  const attributes = { class: "cg-mini", viewBox: "1 1 30 50", role: "img", "aria-label": name };
  return svg("svg", { ...attributes, "font-family": kit.font }, svg("use", { href: `#${art}` }));
}

// scrollIntoView would scroll the whole notebook as well.
function scrollWithin(box, node) {
  const offset = node.getBoundingClientRect().top - box.getBoundingClientRect().top;
  if (offset < 0 || offset + node.offsetHeight > box.clientHeight) {
    box.scrollTop += offset - box.clientHeight / 2 + node.offsetHeight / 2;
  }
}
