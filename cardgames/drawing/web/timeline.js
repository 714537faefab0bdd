// The score timeline: a cursor on Python's drawing, and clicks turned into steps.

class Timeline {
  constructor(onStep) {
    this.node = svg("svg", { class: "cg-timeline", role: "img" });
    this.node.addEventListener("click", (event) => {
      const marked = event.target.closest("path[data-step]");
      onStep(marked ? Number(marked.dataset.step) : this.stepAt(event));
    });
  }

  load(chart) {
    this.chart = chart;
    this.node.setAttribute("viewBox", `0 0 ${chart.width} ${chart.height}`);
    this.node.setAttribute("aria-label", chart.text);
    this.node.innerHTML = chart.body;
    // In a presentation this hides what is still to come.
    this.curtain = svg("rect", { class: "cg-curtain", y: 0, width: chart.width, height: chart.height });
    this.cursor = svg("path", { class: "cg-cursor", d: `M0 0V${chart.height}` });
    this.node.append(this.curtain, this.cursor);
  }

  stepAt(event) {
    const { left, right, steps } = this.chart;
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.node.getScreenCTM().inverse());
    return Math.round(((x - left) / (right - left)) * steps);
  }

  point(step) {
    const { left, right, steps } = this.chart;
    const x = left + ((right - left) * step) / steps;
    this.cursor.setAttribute("transform", `translate(${x} 0)`);
    this.curtain.setAttribute("x", x + 1);
  }
}
