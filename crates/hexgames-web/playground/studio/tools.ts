// What each tool does to the map.

import { computed, signal } from "@preact/signals";
import type { canal, Cell } from "hexgames";

import { randomSeed } from "../shell/controls.js";
import { tell } from "../shell/notice.js";
import { apart, centre, plus, same, SIDES, type Point } from "../stage/geometry.js";
import { brushOf, erasing, painting, pinning, subject, way, WAYS } from "./palette.js";
import { change, config, variantAt } from "./state.js";
import type { TOOLS } from "./tool-names.js";

export type Tool = keyof typeof TOOLS;

export const tool = signal<Tool>("look");
/** Whether a patch is solved with the paint that is chosen. */
export const patchesWithPaint = signal(false);
export const pickedField = signal<string | undefined>(undefined);
/** What a stroke adds to a field. */
export const fieldStep = signal(0.15);

export const fieldNames = computed(() => Object.keys(config.value.fields ?? {}));
/** The field that is painted, if the map has any. */
export const field = computed(
  () => fieldNames.value.find((name) => name === pickedField.value) ?? fieldNames.value[0],
);

function applyStroke(cells: Cell[]): void {
  const patch = { cells, seed: randomSeed() };
  const effect = WAYS[way.value].effect(subject.value);
  switch (tool.value) {
    case "paint":
      // Weights bind no cell, so they show only once their cells are solved again.
      change(painting(cells), effect.multipliers && { patch });
      break;
    case "patch":
      change({}, { patch: patchesWithPaint.value ? { ...patch, effect } : patch });
      break;
    case "field":
      if (field.value)
        change({}, { field: { name: field.value, cells, by: fieldStep.value }, patch });
      break;
    case "hole":
      change(({ holes = [] }) => ({ holes: [...holes, ...cells] }));
      break;
    default:
      change(erasing(cells));
  }
}

const BRUSH = brushOf((cell) => tool.value === "erase" || !!variantAt(cell), applyStroke);

export const brush = computed(() =>
  ["paint", "patch", "field", "hole", "erase"].includes(tool.value) ? BRUSH : undefined,
);

/** Of a cell's sides that face out, the one nearest to where it was touched. */
function portAt(cell: Cell, point: Point): canal.Port | undefined {
  const away = (step: Cell): number => apart(centre(plus(cell, step)), point);
  const outward = SIDES.filter(([, step]) => !variantAt(plus(cell, step)));
  const [nearest] = outward.sort((a, b) => away(a[1]) - away(b[1]));
  return nearest && { ...cell, direction: nearest[0] };
}

export function tap(cell: Cell, point: Point): void {
  if (!variantAt(cell)) return;
  if (tool.value === "pin") {
    change(pinning(cell));
  } else if (tool.value === "waypoint") {
    change(({ waypoints = [] }) => {
      const others = waypoints.filter((other) => !same(other, cell));
      return { waypoints: others.length < waypoints.length ? others : [...waypoints, cell] };
    });
  } else if (tool.value === "entry" || tool.value === "exit") {
    const port = portAt(cell, point);
    if (port) change({ [`${tool.value}_port`]: port });
    else tell("A port goes on a cell at the edge of the map, or beside a hole.");
  }
}
