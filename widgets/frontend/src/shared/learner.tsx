// The learner's name, and the dialog that changes it.

import { useState } from "preact/hooks";
import { At, useAnswer, useController } from "./controller";
import { Button, Check, Dialog, Field, Icon } from "./controls";

/** The name that a notebook's panel shows. The app has it in its own bar instead. */
export function Who() {
  return <At path="/learner" />;
}

export function Learner() {
  const [{ name }] = useController("learner");
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        look="learner"
        label={`Learner: ${name}`}
        title="Whose games and answers these are"
        onPress={() => setOpen(true)}
      >
        <Icon name="person" />
        <span>{name}</span>
      </Button>
      {isOpen && <Naming close={() => setOpen(false)} />}
    </>
  );
}

function Naming({ close }: { close: () => void }) {
  const [{ name, is_guest }, ask] = useController("learner");
  const [typed, setTyped] = useState(is_guest ? "" : name);
  const [claim, setClaim] = useState(is_guest);
  const work = useAnswer(() => ask("guests_work", {}), []);
  const become = (who: string | null) => {
    ask("switch", { name: who, claim: claim && who !== null });
    close();
  };
  return (
    <Dialog title="Who is learning?" onClose={close}>
      <form
        class="cg-stack"
        onSubmit={(event) => {
          event.preventDefault();
          become(typed);
        }}
      >
        <p>Your name keeps your games and answers apart from other people's, and goes on what you hand in.</p>
        <Field label="Your name">
          <input
            type="text"
            required
            maxLength={100}
            autocomplete="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
        {work && (
          <Check isOn={claim} onToggle={setClaim}>
            The guest's work is mine: {work}
          </Check>
        )}
        <div class="cg-row">
          <button type="submit" class="cg-button cg-primary">
            Use this name
          </button>
          {!is_guest && <Button onPress={() => become(null)}>Go on as a guest</Button>}
        </div>
      </form>
    </Dialog>
  );
}
