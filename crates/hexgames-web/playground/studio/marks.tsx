// What the user has asked for, drawn over a map or a world.

import { signal } from "@preact/signals";
import type { canal, Cell } from "hexgames";
import type { VNode } from "preact";

import { notice } from "../shell/notice.js";
import { border, centre, disc, hexes, PITCH } from "../stage/geometry.js";
import { Label } from "../stage/stage.js";
import { brushRadius, stroke } from "./palette.js";

export const cursor = signal<Cell | undefined>(undefined);
export const showsMarks = signal(true);

/** A class that gives the area at this place in the list its own colour. */
export function hue(index: number): string {
  return `hue-${index % 6}`;
}

function outline({ cells, around, radius = 0, from, to }: canal.Biome): VNode | null {
  if (cells) {
    return (
      <>
        <path class="wash" d={hexes(cells)} />
        <path d={border(cells)} />
      </>
    );
  }
  if (around) {
    const [{ x, y }, half] = [centre(around), radius + 0.5];
    const [dx, dy] = [half * PITCH.x, half * PITCH.y];
    return (
      <path
        d={`M${x + dx},${y}l${-dx / 2},${dy}h${-dx}l${-dx / 2},${-dy}l${dx / 2},${-dy}h${dx}Z`}
      />
    );
  }
  if (!from || !to) return null;
  const [a, b] = [centre(from), centre(to)];
  return <path d={`M${a.x},${a.y}H${b.x}V${b.y}H${a.x}Z`} />;
}

/** Gives a cell's place from the stage's origin. */
type Shift = (cell: Cell) => Cell;

function shiftBy(origin: Cell): Shift {
  return ({ q, r }) => ({ q: q - origin.q, r: r - origin.r });
}

function shifted(area: canal.Biome, shift: Shift): canal.Biome {
  const { cells, around, from, to } = area;
  return {
    ...area,
    cells: cells?.map(shift),
    around: around && shift(around),
    from: from && shift(from),
    to: to && shift(to),
  };
}

function Requests({ config, origin }: { config: canal.Config; origin: Cell }): VNode {
  const { biomes = [], pins = [], waypoints = [], entry_port, exit_port } = config;
  const shift = shiftBy(origin);
  const badges = [
    ...waypoints.map((cell, index) => [cell, index + 1] as const),
    ...(entry_port ? [[entry_port, "in"] as const] : []),
    ...(exit_port ? [[exit_port, "out"] as const] : []),
  ];
  return (
    <>
      {biomes.map((biome, index) => (
        <g class={`area ${hue(index)}`}>{outline(shifted(biome, shift))}</g>
      ))}
      <path class="pins" d={hexes(pins.map(shift), 0.92)} />
      {badges.map(([cell, text]) => (
        <g class="badge">
          <circle cx={centre(cell).x} cy={centre(cell).y} r={0.62} />
          <Label cell={cell} size={0.62}>
            {text}
          </Label>
        </g>
      ))}
    </>
  );
}

function Stroke({ origin }: { origin: Cell }): VNode {
  const shift = shiftBy(origin);
  const tip = cursor.value ? disc(shift(cursor.value), brushRadius.value) : [];
  return (
    <>
      <path class="stroke" d={hexes([...stroke.value.values()].map(shift))} />
      <path class="cursor" d={border(tip)} />
    </>
  );
}

const ORIGIN: Cell = { q: 0, r: 0 };

export function Marks(props: {
  config: canal.Config;
  /** The cells at which the settings failed. Those of a failed edit are marked too. */
  faults?: Cell[];
  hasBrush: boolean;
  origin?: Cell;
}): VNode {
  const { config, origin = ORIGIN } = props;
  const faults = [...(props.faults ?? []), ...(notice.value?.cells ?? [])];
  return (
    <>
      {showsMarks.value && <Requests config={config} origin={origin} />}
      <path class="faults" d={hexes(faults.map(shiftBy(origin)), 1.15)} />
      {props.hasBrush && <Stroke origin={origin} />}
    </>
  );
}
