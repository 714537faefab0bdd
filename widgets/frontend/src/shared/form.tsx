// A game with its options, and who sits where.

import { useState } from "preact/hooks";
import { useController } from "./controller";
import { Button, Field, Select } from "./controls";
import "./form.css";

export function GameForm() {
  const [state, ask] = useController("form");
  const notes = state.options.filter(({ note }) => note);
  return (
    <div class="cg-form cg-stack">
      <fieldset class="cg-segments" aria-label="Game">
        {state.games.map((title, index) => (
          <Button
            key={title}
            isOn={index === state.game}
            isOff={state.is_locked && index !== state.game}
            onPress={() => index === state.game || ask("choose_game", { index })}
          >
            {title}
          </Button>
        ))}
      </fieldset>
      <div class="cg-options">
        {state.options.map(({ key, label, values, chosen }) => (
          <Select
            key={`${state.game} ${key}`}
            label={label}
            options={[...values.entries()]}
            chosen={chosen}
            isOff={state.is_locked}
            onChoose={(index) => ask("choose_option", { key, index })}
          />
        ))}
      </div>
      {state.problem && (
        <p class="cg-problem" role="alert">
          {state.problem}
        </p>
      )}
      <div class="cg-seats">
        {state.seats.map(({ seat, player, name }) => (
          <div key={seat} class="cg-seat">
            <b>{seat}</b>
            {state.players.length > 1 && (
              <Select
                isBare
                label={`Who plays ${seat}`}
                options={state.players}
                chosen={player}
                onChoose={(to) => ask("choose_player", { seat, player: to })}
              />
            )}
            {state.takes_names && (
              <Name label={`Name of ${seat}`} name={name} onType={(to) => ask("name_player", { seat, name: to })} />
            )}
          </div>
        ))}
      </div>
      {notes.length > 0 && (
        <details>
          <summary>What these options mean</summary>
          {notes.map(({ label, note }) => (
            <p key={label}>
              <b>{label}.</b> {note}
            </p>
          ))}
        </details>
      )}
    </div>
  );
}

// While it is being typed in, the box is ahead of what Python has heard.
function Name({ label, name, onType }: { label: string; name: string; onType: (name: string) => Promise<unknown> }) {
  const [typed, setTyped] = useState<string | null>(null);
  const type = (text: string) => {
    setTyped(text);
    onType(text).then(() => setTyped((latest) => (latest === text ? null : latest)));
  };
  return (
    <input
      type="text"
      aria-label={label}
      placeholder="name"
      maxLength={100}
      value={typed ?? name}
      onInput={(event) => type(event.currentTarget.value)}
    />
  );
}

export function SeedField({ seed, onType }: { seed: string; onType: (seed: string) => void }) {
  return (
    <Field label="Seed">
      <input
        type="text"
        inputMode="numeric"
        size={9}
        placeholder="any"
        value={seed}
        onInput={(event) => onType(event.currentTarget.value)}
      />
    </Field>
  );
}
