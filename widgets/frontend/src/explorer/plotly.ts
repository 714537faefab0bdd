// plotly.js comes from Python's own install, once for a whole page, after the panel is up.

export interface PlotElement extends HTMLElement {
  on?(event: "plotly_click", hear: (click: { points: { curveNumber: number; pointNumber: number }[] }) => void): void;
}

export interface Plotly {
  react(element: HTMLElement, traces: object[], layout: object, config: object): Promise<PlotElement>;
  purge(element: HTMLElement): void;
}

interface Shared {
  loaded?: Plotly;
  /** Settles when the panel that is fetching the script has it, or has given up. */
  fetching?: Promise<unknown>;
}

// Each panel runs its own copy of this module, so they meet on the window.
const page = window as { cardgamesPlotly?: Shared };

/** `gone` settles when the panel is closed: another panel that is waiting then asks for itself. */
export async function loadPlotly(fetch: () => Promise<string | null>, gone: Promise<unknown>): Promise<Plotly | null> {
  page.cardgamesPlotly ??= {};
  const shared = page.cardgamesPlotly;
  while (!shared.loaded && shared.fetching) await shared.fetching;
  if (shared.loaded) return shared.loaded;
  const loading = Promise.race([fetch(), gone.then(() => null)]).then((script) => {
    shared.loaded = script ? run(script) : undefined;
  });
  shared.fetching = loading.catch(() => {}).then(() => (shared.fetching = undefined));
  await loading;
  return shared.loaded ?? null;
}

function run(script: string): Plotly {
  const module = { exports: {} };
  // As a CommonJS module, so that it goes to us and not to the notebook's own module loader.
  new Function("module", "exports", "define", script)(module, module.exports, undefined);
  return module.exports as Plotly;
}
