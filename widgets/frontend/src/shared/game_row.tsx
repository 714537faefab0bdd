// What a list says about one kept game.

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
          <p>{row.players.map(([player, score]) => `${player} ${score}`).join(" · ")}</p>
          <p class="cg-quiet">{[row.result, row.extras].filter(Boolean).join(" · ")}</p>
        </>
      )}
    </div>
  );
}
