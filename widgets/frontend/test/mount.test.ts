import { act } from "preact/test-utils";
import { afterEach, expect, test, vi } from "vitest";
import { mountPanel } from "../src/panels";
import type { LivePlace } from "../src/shared/mount";
import { node, TestLine } from "./line";

const GUEST = node("learner", { name: "Guest", is_guest: true });

async function mounted(root = GUEST, place: LivePlace = "notebook") {
  const [element, line] = [document.body.appendChild(document.createElement("div")), new TestLine()];
  const unmount = mountPanel(element, line, place);
  await act(() => line.reply({ revision: 0, nodes: { "": root } }));
  return { element, line, unmount };
}

afterEach(() => vi.restoreAllMocks());

test("a panel mounts on a plain element, follows its controller and leaves nothing behind", async () => {
  const { element, line, unmount } = await mounted();
  await act(() => line.update(1, { "": node("learner", { name: "<b>Ann</b>" }) }));
  expect([element.textContent, element.querySelector("b")]).toEqual(["<b>Ann</b>", null]);
  unmount();
  expect(element.innerHTML).toBe("");
});

test("an error is shown until it is dismissed", async () => {
  const { element } = await mounted({ ...GUEST, notice: { text: "No such seat.", is_error: true, number: 1 } });
  expect(element.querySelector("[role=alert]")?.textContent).toBe("No such seat.");
  await act(() => element.querySelector<HTMLElement>("[aria-label=Dismiss]")?.click());
  expect(element.querySelector("[role=alert]")).toBeNull();
});

test.each([
  ["notebook", /Run its cell again/, /Reload/],
  ["app", /Reload the page/, /cell|kernel/],
] as const)("a lost line is told in words that fit the %s", async (place, said, unsaid) => {
  const { element, line } = await mounted(GUEST, place);
  await act(() => line.setLost(true));
  expect(element.querySelector("[role=alert]")?.textContent).toMatch(said);
  expect(element.textContent).not.toMatch(unsaid);
});

test("a panel that cannot be drawn says so", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { element } = await mounted(node("viewer", {}));
  expect(element.querySelector("[role=alert]")?.textContent).toMatch("This panel could not be shown.");
});
