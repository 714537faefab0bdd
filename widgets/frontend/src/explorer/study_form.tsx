// The form for a new study, or for a comparison of two.

import { useState } from "preact/hooks";
import { Child, useController } from "../shared/controller";
import { Button, Select } from "../shared/controls";
import { SeedField } from "../shared/form";

export function StudyForm() {
  const [{ sizes, rivals, percent, status }, ask] = useController("study_form");
  const [games, setGames] = useState(300);
  const [seed, setSeed] = useState("");
  const [wanted, want] = useState<string | null>(null);
  const rival = wanted !== null && rivals.includes(wanted) ? wanted : null;
  if (percent !== null) {
    return (
      <div class="cg-stack" role="status">
        <progress aria-label="Games played" max={100} value={percent} />
        <div class="cg-row cg-spread">
          {status}
          <Button title="Stop, and keep the games played so far" onPress={() => ask("stop", {})}>
            Stop
          </Button>
        </div>
      </div>
    );
  }
  return (
    <div class="cg-stack">
      <Child name="form" />
      <div class="cg-row cg-to-the-foot cg-sticks">
        <Select<string | null>
          label="Compare with"
          options={[[null, "nothing"], ...rivals.map((name) => [name, name] as const)]}
          chosen={rival}
          onChoose={want}
        />
        <Select
          label="Games"
          options={sizes.map((size) => [size, size.toLocaleString("en")] as const)}
          chosen={games}
          onChoose={setGames}
        />
        <SeedField seed={seed} onType={setSeed} />
        <Button look="primary" onPress={() => ask("run", { games, seed, rival })}>
          Run the study
        </Button>
      </div>
    </div>
  );
}
