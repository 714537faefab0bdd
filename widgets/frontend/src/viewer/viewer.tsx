// Joins the stepper, the inspector and the coach to a viewer in Python.

import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FindingData, WhatIf } from "../messages";
import { Knowledge } from "../shared/coach";
import { useAnswer, useController, useScoped } from "../shared/controller";
import { Button, Check, IconButton, Select } from "../shared/controls";
import type { Spot } from "../shared/felt";
import { save } from "../shared/files";
import { Explanation, Findings, usePointing } from "../shared/findings";
import { Who } from "../shared/learner";
import { IsTall } from "../shared/room";
import { Share } from "../shared/sharing";
import { Stepper } from "../shared/stepper";
import { KitContext } from "../shared/words";
import { CommentBox } from "./comment";
import { useFrames } from "./frames";
import { RetryNote, Review } from "./review";
import "./viewer.css";

const NO_PICKS: Spot[] = [];

export function Viewer() {
  const [state, ask] = useController("viewer");
  const { line, review, retry } = state;
  const isTall = useContext(IsTall);
  const [step, setStep] = useScoped(state.jumps, state.step);
  const [shown, drawn] = useFrames(line, step, (steps) => ask("frames", { steps }));
  const [frame, inspection] = drawn;
  const [picks, setPicks] = useScoped(drawn, NO_PICKS);
  const [chosen, choose] = useScoped<string | null>(
    state.calls_for_the_coach,
    state.calls_for_the_coach ? "Coach" : null,
  );
  const lineKey = `${line.game} ${line.branch}`;
  const [commented, comment] = useScoped<number | null>(lineKey, null);
  const pointing = usePointing(drawn, () => {
    setPicks(NO_PICKS);
    if (isTall) choose(null);
  });
  const verdict = useAnswer(picks.length > 0 ? () => ask("pick", { step: shown, picks }) : null, [picks], drawn);
  const known = useAnswer(chosen === "Odds" ? () => ask("know", { step: shown }) : null, [drawn, chosen], line);
  const latestLine = useRef(line);
  useLayoutEffect(() => {
    if (line.branch !== null && line.branch !== latestLine.current.branch && !isTall) choose("What if");
    latestLine.current = line;
  }, [line]);

  const onStep = (to: number) => {
    setStep(to);
    comment(null);
    if (to !== step) ask("stepped", { step: to });
  };
  const decision = line.branch === null ? review?.decisions.find((one) => one.step === shown + 1) : undefined;
  const uses = ({ tone, move }: FindingData) => {
    if (tone !== "legal" || !move) return null;
    const details = { step: shown, move: move.notation };
    const goesOn = line.branch !== null && shown === line.story.lines.length - 1;
    const grade = () => {
      ask("retry", { ...details, step: shown + 1 });
      setPicks(NO_PICKS);
      pointing.hold(null);
    };
    return (
      <>
        {decision && (
          <Button look="primary" onPress={grade}>
            Try this: how good is it?
          </Button>
        )}
        {!line.recorded_by && (
          <Button look={!decision && "primary"} onPress={() => ask("take_over", details)}>
            {goesOn ? "Play this" : "What if? Play this instead"}
          </Button>
        )}
      </>
    );
  };

  const finding = pointing.shown ?? verdict;
  const instead =
    commented === shown ? (
      <CommentBox
        key={`${lineKey} ${shown}`}
        step={shown}
        text={state.comments[shown] ?? ""}
        keep={(text) => ask("comment", { address: line.address, step: shown, text })}
        close={() => comment(null)}
      />
    ) : finding ? (
      <Explanation finding={finding}>
        {finding === (pointing.held ?? verdict) && uses(finding)}
        {finding === verdict && <Button onPress={() => setPicks(NO_PICKS)}>Put back</Button>}
      </Explanation>
    ) : (
      decision && retry?.step === decision.step && <RetryNote retry={retry} decision={decision} />
    );

  const seats = Object.entries(line.story.names).map(([seat, name]) => [seat, `what ${name} sees`] as const);
  const viewpoints = [["all", "all cards"] as const, ...seats, [null, "what a spectator sees"] as const].filter(
    ([seat]) => !line.recorded_by || !seat || seat === line.recorded_by,
  );
  return (
    <KitContext.Provider value={state.kit}>
      <Stepper
        story={line.story}
        comments={state.comments}
        step={step}
        shown={shown}
        frame={frame}
        onStep={onStep}
        table={{
          picks,
          lights: pointing.shown?.lights,
          onPick: (spots) => {
            pointing.hold(null);
            setPicks(spots);
          },
        }}
        bar={
          <>
            <Select<string | null>
              isBare
              label="Viewpoint"
              options={viewpoints}
              chosen={line.viewpoint}
              onChoose={(seat) => ask("look_from", { seat })}
            />
            <IconButton
              icon="pen"
              label="Comment"
              isOn={commented === shown}
              onPress={() => comment(commented === shown ? null : shown)}
            />
            <Who />
          </>
        }
        instead={instead}
        note={line.branch !== null && <p class="cg-branch-note">A what-if: {line.branches[line.branch]}</p>}
        drawers={{
          chosen,
          choose,
          bodies: {
            Moves: <Findings inspection={inspection} pointing={pointing} />,
            "What if": line.branches.length > 0 && (
              <Branches whatIf={line.what_if} toTheEnd={() => onStep(line.story.lines.length - 1)} />
            ),
            Odds: <Knowledge known={known} />,
            Coach: <Review step={shown} decision={decision} onStep={onStep} onRetry={() => choose(null)} />,
          },
        }}
        more={<Downloads step={step} />}
      />
    </KitContext.Provider>
  );
}

function Branches({ whatIf, toTheEnd }: { whatIf: WhatIf | null; toTheEnd: () => void }) {
  const [{ line, redeal_report }, ask] = useController("viewer");
  const lines = [[null, "the game"] as const, ...line.branches.entries()];
  return (
    <div class="cg-what-if cg-stack">
      <Select<number | null>
        isBare
        label="Line of play"
        options={lines}
        chosen={line.branch}
        onChoose={(branch) => ask("follow", { branch })}
      />
      {whatIf && (
        <>
          <p aria-live="polite" class="cg-report">
            {redeal_report}
          </p>
          <div class="cg-row">
            {!whatIf.is_over && (
              <Button look="primary" onPress={() => ask("finish", {})}>
                Let the bots finish
              </Button>
            )}
            {!whatIf.is_over && <Button onPress={toTheEnd}>Go to my next move</Button>}
            {whatIf.redeals > 0 && (
              <Button onPress={() => ask("redeal", {})}>{`Re-deal ${whatIf.redeals} times`}</Button>
            )}
          </div>
          {whatIf.outcomes.map((text) => (
            <p key={text}>{text}</p>
          ))}
          <p class="cg-quiet">
            The faint lines are the game as it was played. One outcome is mostly luck: a re-deal tells more.
          </p>
          <Button onPress={() => ask("delete_branch", {})}>Delete this branch</Button>
        </>
      )}
    </div>
  );
}

function Downloads({ step }: { step: number }) {
  const [{ line, comments }, ask] = useController("viewer");
  const isOneSided = line.viewpoint !== "all";
  const seat = line.viewpoint && line.story.names[line.viewpoint];
  const [isWanted, want] = useState(false);
  const download = (form: "game" | "page") => ask("download", { form, comments: isWanted || !isOneSided }).then(save);
  return (
    <>
      <div class="cg-row">
        <Button
          title={
            line.recorded_by ? "The record, with its comments" : "A saved game with every card, comment and branch"
          }
          onPress={() => download("game")}
        >
          Download game
        </Button>
        <Button title="A web page that shows this viewpoint only" onPress={() => download("page")}>
          Download page
        </Button>
        <Share
          label="Link to the game"
          about={
            line.recorded_by
              ? "It shows the record, with its comments."
              : "It shows the whole game, with every card, comment and branch."
          }
          address={() => ask("share", { what: "game", step })}
        />
        {seat && isOneSided && line.can_be_recorded && !line.recorded_by && (
          <Share
            label={`Link to the game as ${seat} saw it`}
            about="It holds no hidden card, and no comment."
            address={() => ask("share", { what: "seen", step })}
          />
        )}
        <Share
          label="Link to this position"
          about={
            isOneSided
              ? `It shows what ${line.viewpoint ?? "a spectator"} sees at this step, and holds no hidden card.`
              : "It shows this step, with every card. To hide cards, choose a viewpoint first."
          }
          address={() => ask("share", { what: "position", step })}
        />
      </div>
      {isOneSided && Object.keys(comments).length > 0 && (
        <Check isOn={isWanted} onToggle={want}>
          Put the comments in the page, though they may name hidden cards
        </Check>
      )}
    </>
  );
}
