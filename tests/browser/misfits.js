// Everything in a panel that is too small, or that one move needs and cannot be seen. `room` is [top, bottom].
(panel, room) => {
  const found = new Set();
  const [top, bottom] = room ?? [0, innerHeight];
  const name = (node) => (node.getAttribute("aria-label") || node.textContent || node.className).slice(0, 50);
  const shown = (selector) => [...panel.querySelectorAll(selector)].filter((node) => node.checkVisibility() && node.getBoundingClientRect().width > 1);

  for (const node of [document.documentElement, panel, ...shown(".cg-app-page, .cg-stage, .cg-scrolls, .cg-tabs, .cg-bar, .cg-controls")]) {
    if (node.scrollWidth > node.clientWidth + 1) found.add(`${node.className} is too wide`);
  }
  for (const node of shown(".cg-table, .cg-offer, .cg-plot, :is(.cg-controls, .cg-foot, .cg-guide-ways) :is(button, a, select), .cg-strip, .cg-sentence, .cg-prompt, .cg-stage:not(:has([data-long=true])) :is(.cg-bar, .cg-tabs), .cg-guide-words")) {
    const box = node.getBoundingClientRect();
    if (box.top < top - 1 || box.bottom > bottom + 1 || box.left < -1 || box.right > innerWidth + 1) found.add(`${name(node)} is off screen`);
  }
  for (const node of shown(".cg-sentence, .cg-prompt, .cg-task, .cg-quiz")) {
    const [box, around] = [node, node.closest(".cg-say")].map((one) => one.getBoundingClientRect());
    if (box.top < around.top - 1 || box.bottom > around.bottom + 1) found.add(`“${name(node)}” is cut off`);
  }
  for (const node of shown("button, a, select, summary, textarea, input:not([type=checkbox]), .cg-check")) {
    const { width, height } = node.getBoundingClientRect();
    if (Math.min(width, height) < (node.matches(".cg-card-button") ? 24 : 40) - 0.1) found.add(`${name(node)} is ${width}×${height}`);
  }
  for (const node of shown(":not(svg *, style)").concat(shown("svg text"))) {
    if (![...node.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && child.data.trim())) continue;
    const scale = node.getScreenCTM ? Math.hypot(node.getScreenCTM().a, node.getScreenCTM().b) : 1;
    const size = Number.parseFloat(getComputedStyle(node).fontSize) * scale;
    if (size < 11.95) found.add(`“${name(node)}” has letters of ${size.toFixed(1)} px`);
  }
  // tests/drawing holds that each card offers 24 units, so a table that is not shrunk offers 24 px.
  for (const felt of shown(".cg-felt")) {
    if (felt.getScreenCTM().a < 0.995) found.add(`the table is shrunk to ${felt.getScreenCTM().a.toFixed(2)}`);
  }
  return [...found];
}
