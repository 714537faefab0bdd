// The clock of a timed game. It runs here, so that it counts only the time in which the person could act.

const TICK_MS = 100;

class Clock {
  constructor(onTimeUp) {
    // It waits for the first move or click: a notebook that is only being run must not lose by timeouts.
    Object.assign(this, { onTimeUp, mode: "waiting", isWanted: false, isHeld: false, timer: null });
    this.bar = html("progress", { "aria-label": "Time left" });
    this.digits = html("span", { class: "cg-digits", role: "timer" });
    this.pause = button("", () => this.setMode(this.mode === "running" ? "paused" : "running"));
    this.power = button("", () => this.setMode(this.mode === "off" ? "running" : "off"));
    this.node = html("div", { class: "cg-row cg-clock" }, this.bar, this.digits, this.pause, this.power);
  }

  // A new scene: the full time, which runs only while a person is deciding.
  reset(seconds, isWanted) {
    Object.assign(this, { seconds, isWanted, left: seconds });
    this.node.hidden = seconds === null;
    this.setMode(this.mode);
  }

  // The coach's thinking costs the person no time.
  hold(isHeld) {
    this.isHeld = isHeld;
    this.setMode(this.mode);
  }

  wake() {
    if (this.mode === "waiting") this.mode = "running";
  }

  setMode(mode) {
    this.mode = mode;
    this.stop();
    if (this.seconds === null) return;
    this.pause.textContent = { waiting: "Start the clock", running: "Pause the clock", paused: "Resume the clock" }[mode] ?? "";
    this.power.textContent = mode === "off" ? "Turn the clock on" : "Turn the clock off";
    for (const part of [this.bar, this.digits, this.pause]) part.hidden = mode === "off";
    if (mode === "off") this.left = this.seconds;
    this.draw();
    if (mode !== "running" || !this.isWanted || this.isHeld) return;
    this.lastTick = performance.now();
    this.timer = setInterval(() => this.tick(), TICK_MS);
  }

  tick() {
    const now = performance.now();
    if (!document.hidden && this.node.checkVisibility()) this.left = Math.max(0, this.left - (now - this.lastTick) / 1000);
    this.lastTick = now;
    this.draw();
    if (this.left > 0) return;
    this.stop();
    this.onTimeUp();
  }

  draw() {
    Object.assign(this.bar, { max: this.seconds, value: this.left });
    this.digits.textContent = `${this.left.toFixed(1)} s`;
  }

  stop() {
    clearInterval(this.timer);
  }
}
