// The Field tool's controls, and the field's values as a tint over the map.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import { Choice } from "../shell/controls.js";
import { centre, PITCH } from "../stage/geometry.js";
import { session } from "./state.js";
import { field, fieldNames, fieldStep, pickedField } from "./tools.js";

const STEPS = [
  ["0.4", "Raise a lot"],
  ["0.15", "Raise"],
  ["-0.15", "Lower"],
  ["-0.4", "Lower a lot"],
] as const;

export function FieldControls(): VNode {
  return (
    <>
      <Choice
        label="Field"
        value={field.value ?? ""}
        options={fieldNames.value}
        onChange={(name) => (pickedField.value = name)}
      />
      <Choice
        label="Change"
        value={String(fieldStep.value)}
        options={STEPS}
        onChange={(step) => (fieldStep.value = Number(step))}
      />
    </>
  );
}

const BANDS = 10;

/** Low is dark and high is light. Each run of a row in one band is one line, which a large map needs. */
export function FieldTint(): VNode {
  const [rows, name] = [session.shown.value?.result.rows, field.value ?? ""];
  const paths = useMemo(() => {
    const runs = Array.from({ length: BANDS }, () => "");
    for (const { q, r, cells, fields } of rows ?? []) {
      const bands = (fields?.[name] ?? []).map((value, at) =>
        cells[at] === null ? -1 : Math.min(Math.floor((BANDS * (value ?? 0)) / 1000), BANDS - 1),
      );
      let start = 0;
      bands.forEach((band, at) => {
        if (bands[at + 1] === band) return;
        const { x, y } = centre({ q: q + start - 0.5, r });
        const length = ((at + 1 - start) * PITCH.x).toFixed(2);
        if (band >= 0)
          runs[band] =
            `${runs[band] ?? ""}M${x.toFixed(2)},${y - PITCH.y / 2}h${length}v${PITCH.y}h-${length}Z`;
        start = at + 1;
      });
    }
    return runs;
  }, [rows, name]);
  return (
    <g class="tint">
      {paths.map((d, band) => (
        <path d={d} style={{ fill: `hsl(260 45% ${8 + (90 * band) / (BANDS - 1)}%)` }} />
      ))}
    </g>
  );
}
