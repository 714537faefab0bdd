// The move inspector: a chip for each finding, and the explanation of a chip or of the picked cards.

import type { ComponentChildren } from "preact";
import type { FindingData, InspectionData } from "../messages";
import { useScoped } from "./controller";
import { Minis, Move, Pictured, RuleLink } from "./words";
import "./findings.css";

const TONES = { legal: "✓ Legal", later: "✓ Legal later in this turn", near: "… Not yet", refused: "✗ Not allowed" };

export function Tone({ tone, children }: { tone: FindingData["tone"]; children?: ComponentChildren }) {
  return (
    <b class="cg-tone" data-tone={tone}>
      {children ?? TONES[tone]}
    </b>
  );
}

/** `held` stays on show after the pointer has left; `shown` is the one under the pointer, if any. */
export interface Pointing {
  held: FindingData | null;
  shown: FindingData | null;
  hold: (finding: FindingData | null) => void;
  point: (finding: FindingData | null) => void;
}

export function usePointing(scope: unknown, onHold: () => void): Pointing {
  const [held, setHeld] = useScoped<FindingData | null>(scope, null);
  const [pointed, point] = useScoped<FindingData | null>(scope, null);
  const hold = (finding: FindingData | null) => {
    setHeld(finding);
    point(null);
    if (finding) onHold();
  };
  return { held, shown: pointed ?? held, hold, point };
}

export function Findings({ inspection, pointing }: { inspection: InspectionData; pointing: Pointing }) {
  const chip = (finding: FindingData, index: number) => (
    <button
      key={index}
      type="button"
      class="cg-chip"
      data-tone={finding.tone}
      data-move={finding.move?.notation}
      aria-pressed={finding === pointing.held}
      onPointerMove={(event) => event.pointerType === "mouse" && pointing.shown !== finding && pointing.point(finding)}
      onPointerLeave={() => pointing.point(null)}
      onFocus={() => pointing.point(finding)}
      onBlur={() => pointing.point(null)}
      onClick={() => pointing.hold(finding === pointing.held ? null : finding)}
    >
      {finding.cards.length > 0 && <Minis cards={finding.cards} />}
      <span>
        {finding.move?.notation === finding.label ? <Move move={finding.move} /> : <Pictured text={finding.label} />}
      </span>
    </button>
  );
  return (
    <div class="cg-findings">
      <h3>
        <Pictured text={inspection.headline} />
      </h3>
      {inspection.groups.map(({ title, note, findings }) => (
        <Group key={title} title={title} note={note}>
          <div class="cg-row">{findings.map(chip)}</div>
        </Group>
      ))}
    </div>
  );
}

export function Group({ title, note, children }: { title: string; note?: string; children: ComponentChildren }) {
  return (
    <fieldset class="cg-group" aria-label={title}>
      <p>
        <b>
          <Pictured text={title} />
        </b>
        {note && (
          <span class="cg-quiet">
            {" · "}
            <Pictured text={note} />
          </span>
        )}
      </p>
      {children}
    </fieldset>
  );
}

/** `children` are buttons that act on the finding. */
export function Explanation({ finding, children }: { finding: FindingData; children?: ComponentChildren }) {
  return (
    <div class="cg-explanation">
      <p>
        <Tone tone={finding.tone} /> {finding.move ? <Move move={finding.move} /> : <Pictured text={finding.label} />}
      </p>
      {children && <div class="cg-row">{children}</div>}
      <p>
        <Pictured text={finding.facts.join(" ")} />
        <RuleLink ids={finding.rule ? [finding.rule] : []} />
      </p>
    </div>
  );
}
