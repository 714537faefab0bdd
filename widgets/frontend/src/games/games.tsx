// My games: all that a learner has kept.

import { useState } from "preact/hooks";
import { useController } from "../shared/controller";
import { Button, Check, IconButton, Select } from "../shared/controls";
import { save, Upload } from "../shared/files";
import { GameSummary } from "../shared/game_row";
import { Who } from "../shared/learner";
import "./games.css";

export function GameList() {
  const [{ rows, total, deleted, games }, ask] = useController("game_list");
  const [marked, setMarked] = useState<string[]>([]);
  const ticked = marked.filter((name) => rows?.some((row) => row.name === name));
  const tick = (name: string, isOn: boolean) =>
    setMarked([...ticked.filter((other) => other !== name), ...(isOn ? [name] : [])]);
  return (
    <section class="cg-games cg-card cg-stack" aria-label="My games">
      <div class="cg-games-head cg-stack">
        <div class="cg-heading">
          <h2 class="cg-grows">My games</h2>
          <IconButton
            icon="again"
            label="Look again"
            title="Look for games from other panels and tabs"
            onPress={() => ask("refresh", {})}
          />
          <Who />
        </div>
        <div class="cg-row">
          <Button onPress={() => ask("progress", {})}>My progress</Button>
          <Upload
            label="Open saved games"
            take={(name, content) => ask("upload", { name, content })}
            afterAll={() => ask("refresh", {})}
          />
          <Button
            title="Your games and answers in one file, which “Open saved games” brings in anywhere else"
            onPress={() => ask("take_out", {}).then((file) => save(file, true))}
          >
            Take everything out
          </Button>
          <Select
            isBare
            label="Watch bots play"
            options={[[-1, "Watch bots play…"], ...games.entries()]}
            chosen={-1}
            onChoose={(game) => ask("watch", { game })}
          />
          {total > 0 && (
            <Button
              look={ticked.length > 0 && "primary"}
              onPress={() => ask("plot", { names: ticked.length > 0 ? ticked : null })}
            >
              {ticked.length > 0 ? `Plot these ${ticked.length}` : "Plot them all"}
            </Button>
          )}
          {ticked.length > 0 && (
            <Button onPress={() => ask("delete", { names: ticked })}>{`Delete these ${ticked.length}`}</Button>
          )}
        </div>
        {deleted > 0 && (
          <div class="cg-row cg-aside cg-spread" role="status">
            {deleted === 1 ? "One game is deleted." : `${deleted} games are deleted.`}
            <Button onPress={() => ask("undo", {})}>Undo</Button>
          </div>
        )}
      </div>
      {!rows && <p class="cg-quiet">Reading your games…</p>}
      {rows?.length === 0 && (
        <p class="cg-quiet">Every game that you play, open or comment on is kept here. There is none yet.</p>
      )}
      <ul class="cg-list">
        {rows?.map((row) => {
          const { name } = row;
          return (
            <li key={name}>
              <Check
                label={`Choose ${row.title} of ${row.date}`}
                isOn={ticked.includes(name)}
                onToggle={(isOn) => tick(name, isOn)}
              />
              <GameSummary row={row} />
              <div class="cg-row">
                {!row.problem && (
                  <>
                    {row.is_over ? (
                      <Button onPress={() => ask("replay", { name, review: true })}>Review</Button>
                    ) : (
                      <Button look="primary" onPress={() => ask("resume", { name })}>
                        Resume
                      </Button>
                    )}
                    <Button onPress={() => ask("replay", { name, review: false })}>Replay</Button>
                  </>
                )}
                <IconButton icon="download" label="Download" onPress={() => ask("download", { name }).then(save)} />
                <IconButton icon="bin" label="Delete" onPress={() => ask("delete", { names: [name] })} />
              </div>
            </li>
          );
        })}
      </ul>
      {rows && total > rows.length && (
        <Button onPress={() => ask("show_more", {})}>{`Show more of the ${total}`}</Button>
      )}
    </section>
  );
}
