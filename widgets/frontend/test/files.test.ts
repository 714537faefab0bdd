import { expect, test } from "vitest";
import { LARGEST_FILE } from "../src/messages";
import { sendFiles } from "../src/shared/files";

test("a file that is too large is never sent, and a bad one does not stop the others", async () => {
  const files = [
    new File([new Uint8Array(LARGEST_FILE + 1)], "film.mp4"),
    new File(["?"], "bad"),
    new File(["ok"], "good"),
  ];
  const sent: string[] = [];
  const problems = await sendFiles(files, async (name, content) => {
    sent.push(atob(content));
    return name === "bad" ? "bad is not a game." : "";
  });
  expect(sent).toEqual(["?", "ok"]);
  expect(problems).toEqual(["film.mp4 is larger than the limit of 5 MB.", "bad is not a game."]);
});
