// Finding a rule in a player's words. Each comes with its example.

import { useState } from "preact/hooks";
import { addArt } from "./art";
import { useAnswer, useController } from "./controller";
import { Field } from "./controls";
import { KitContext, Pictured, RuleCard } from "./words";
import "./finder.css";

export function Finder() {
  const [{ kit }, ask] = useController("finder");
  const [question, setQuestion] = useState("");
  const found = useAnswer(question.trim() ? () => ask("search", { question }) : null, [question], kit);
  for (const { art } of found ?? []) addArt(art);
  return (
    <KitContext.Provider value={kit}>
      <search class="cg-finder cg-stack">
        <Field label="Find a rule, in your own words">
          <input
            type="text"
            maxLength={200}
            enterKeyHint="search"
            placeholder="what if we tie?"
            value={question}
            onInput={(event) => setQuestion(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
          />
        </Field>
        <div class="cg-stack" aria-live="polite">
          {found?.length === 0 && <p class="cg-quiet">No rule has such words. Try others.</p>}
          {found?.map(({ id, picture, words, caption }) => (
            <div key={id} class="cg-found">
              <div class="cg-stack">
                <RuleCard id={id} />
                <p class="cg-quiet">
                  <Pictured text={caption && `Example. ${caption}`} />
                </p>
              </div>
              {picture && (
                <svg
                  viewBox={`0 0 ${picture.width} ${picture.height}`}
                  role="img"
                  aria-label={words}
                  font-family={kit.font}
                  dangerouslySetInnerHTML={{ __html: picture.body }}
                />
              )}
            </div>
          ))}
        </div>
      </search>
    </KitContext.Provider>
  );
}
