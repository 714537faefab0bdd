// Python's end of a line, played by a test.

import type { Node } from "../src/messages";
import type { Line } from "../src/shared/connection";

export function node(kind: string, state: Node["state"], more: Partial<Node> = {}): Node {
  return { kind, serial: 1, scene: 0, notice: null, state, ...more };
}

export class TestLine implements Line {
  readonly sent: Record<string, unknown>[] = [];
  deliver: (message: unknown) => void = () => {};
  setLost: (isLost: boolean) => void = () => {};

  send(message: unknown): void {
    this.sent.push(message as Record<string, unknown>);
  }

  onMessage(receive: (message: unknown) => void): void {
    this.deliver = receive;
  }

  onLost(hear: (isLost: boolean) => void): void {
    this.setLost = hear;
  }

  /** Answer the latest request. */
  reply(result: unknown): void {
    this.deliver({ reply: this.sent.at(-1)?.id, result });
  }

  update(revision: number, nodes: Record<string, Node | null>): void {
    this.deliver({ update: { revision, nodes } });
  }
}
