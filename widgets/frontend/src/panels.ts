// The bundle's entry. Any host can call `mountPanel`; the default export is the one for anywidget.

import "./shared/tokens.css";
import "./shared/panel.css";
import type { Update } from "./messages";
import { Connection, type Line } from "./shared/connection";
import { type LivePlace, mount } from "./shared/mount";
import { VIEWS } from "./views";

export function mountPanel(element: Element, line: Line, place: LivePlace): () => void {
  return mount(element, new Connection(line), VIEWS, place);
}

// The public parts of an ipywidgets model that are used here.
interface WidgetModel {
  comm_live: boolean;
  widget_manager: { get_model(id: string): Promise<WidgetModel> };
  get(name: string): unknown;
  on(event: string, hear: (message: unknown) => void): void;
  send(message: unknown): void;
}

// Messages go by a stock widget of their own: widgets/shared/panel.py says why.
async function connect(panel: WidgetModel): Promise<Connection> {
  const model = await panel.widget_manager.get_model(String(panel.get("_line")).replace("IPY_MODEL_", ""));
  const line: Line = {
    send(message) {
      if (!model.comm_live) throw new Error("The kernel is gone.");
      model.send({ json: JSON.stringify(message) });
    },
    onMessage: (receive) =>
      model.on("msg:custom", (message) => receive(JSON.parse((message as { json: string }).json))),
    onLost(hear) {
      model.on("comm_live_update", () => hear(!model.comm_live));
      model.on("comm:close", () => hear(true));
    },
  };
  return new Connection(line, JSON.parse(String(model.get("snapshot"))) as Update);
}

export default () => {
  let connection: Promise<Connection>;
  return {
    initialize({ model }: { model: WidgetModel }) {
      connection = connect(model);
    },
    async render({ model, el }: { model: WidgetModel; el: HTMLElement }) {
      return mount(el, await connection, VIEWS, model.get("_place") as LivePlace);
    },
  };
};
