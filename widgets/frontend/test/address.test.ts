import { afterEach, expect, test, vi } from "vitest";
import { addressOf, browserId, hrefOf, rememberedLearner, rememberLearner } from "../src/app/address";

afterEach(() => vi.unstubAllGlobals());

test("any text survives an address, and a broken escape stays as typed", () => {
  const address = ["lessons", "50% / Łup #1?"];
  expect(addressOf(hrefOf(address))).toEqual(address);
  expect(addressOf("#//learn/100%/")).toEqual(["learn", "100%"]);
});

test("a tab keeps its learner whatever another tab does, and a new tab takes the latest", () => {
  rememberLearner(null);
  localStorage.setItem("cardgames.learner", "Learner 2");
  expect(rememberedLearner()).toBeNull();
  sessionStorage.clear();
  expect(rememberedLearner()).toBe("Learner 2");
});

test("a browser keeps its id, and one that refuses storage gets a new one each time", () => {
  expect(browserId()).toBe(browserId());
  vi.stubGlobal("localStorage", undefined);
  expect(browserId()).not.toBe(browserId());
});
