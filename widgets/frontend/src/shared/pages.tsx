// One child at a time, with the way back from it.

import { useContext } from "preact/hooks";
import { Child, useController } from "./controller";
import { BackContext } from "./stage";

export function Pages() {
  const [{ page, back }, ask] = useController("pages");
  const outer = useContext(BackContext);
  return (
    <BackContext.Provider value={back ? { label: back, go: () => ask("go_back", {}) } : outer}>
      <Child name={page} key={page} />
    </BackContext.Provider>
  );
}
