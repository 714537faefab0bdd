// What a list says about one kept game.

import { Fragment } from "preact";
import type { GameRow } from "../messages";

export function GameSummary({ row }: { row: GameRow }) {
  const date = new Date(row.date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <div class="cg-grows">
      <p>
        <b>{row.title}</b> <span class="cg-quiet">{date}</span>
      </p>
      {row.problem ? (
        <p class="cg-problem">{row.problem}</p>
      ) : (
        <>
          <p>
            {row.players.map(([player, score], seat) => (
              <Fragment key={seat}>
                {seat > 0 && " · "}
                <span class="cg-phrase">{`${player} ${score}`}</span>
              </Fragment>
            ))}
          </p>
          <p class="cg-quiet">{[row.result, row.extras].filter(Boolean).join(" · ")}</p>
        </>
      )}
    </div>
  );
}
