// What is drawn over the board: a unit's reach, targets and route, and the results of blows.

import type { Cell, knights } from "hexgames";
import type { VNode } from "preact";

import { border, centre, fromOffset, hexes } from "../stage/geometry.js";
import { Label } from "../stage/stage.js";
import type { Effect } from "../worker/battle-scenes.js";
import type { Order } from "../worker/battle.js";
import { aim, journey, orders, ordersAt, selected, targetOf } from "./orders.js";
import { isMyMove, scene, session, shown } from "./state.js";

function line(path: knights.Pos[]): string {
  return path
    .map((pos) => centre(fromOffset(pos)))
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");
}

function Way(): VNode {
  const way = journey.value;
  const [step] = ordersAt(aim.value);
  const route = step?.route ?? (typeof way === "object" ? way : undefined);
  return (
    <>
      {route && <polyline class="route" points={line(route.path)} />}
      {step?.route && aim.value && (
        <g class="costs">
          <Label cell={aim.value} size={0.55}>
            {step.route.cost} AP
          </Label>
        </g>
      )}
      {typeof way === "object" &&
        way.stops.map(fromOffset).map((cell, turn) => (
          <g class="badge">
            <circle cx={centre(cell).x} cy={centre(cell).y} r={0.42} />
            <Label cell={cell} size={0.5}>
              {turn + 1}
            </Label>
          </g>
        ))}
    </>
  );
}

function cellsOf(test: (order: Order) => boolean): Cell[] {
  return (orders.value ?? []).filter(test).flatMap(({ command }) => targetOf(command) ?? []);
}

function Choices(): VNode {
  const reach = cellsOf(({ forecast }) => !forecast);
  const targets = cellsOf(({ forecast }) => !!forecast && forecast.type !== "heal");
  const patients = cellsOf(({ forecast }) => forecast?.type === "heal");
  const own = selected.value ? [fromOffset(selected.value)] : [];
  const ready = shown.value?.view.units.filter(({ id }) => shown.value?.ready.includes(id));
  return (
    <>
      <path class="ready" d={hexes((ready ?? []).map(fromOffset), 0.94)} />
      <path class="reach" d={hexes(reach)} />
      {reach.length > 0 && <path class="reach-border" d={border([...reach, ...own])} />}
      <path class="targets" d={hexes(targets, 0.94)} />
      <path class="patients" d={hexes(patients, 0.94)} />
      <path class="selected" d={hexes(own, 0.94)} />
      <Way />
    </>
  );
}

function Effects({ effects }: { effects: Effect[] }): VNode {
  return (
    <>
      {effects.map(({ at, kind, amount }) => (
        <g class={`effect ${kind}`}>
          <Label cell={fromOffset(at)} dy={-0.3} size={0.8}>
            {{ loss: `−${amount}`, gain: `+${amount}`, miss: "miss" }[kind]}
          </Label>
        </g>
      ))}
    </>
  );
}

export function Marks(): VNode {
  const latest = scene.value ?? shown.value?.latest;
  // A new key starts the animation afresh.
  const key = scene.value ?? session.shown.value?.recipe.steps;
  return (
    <>
      {isMyMove.value && <Choices />}
      <Effects key={key} effects={latest?.effects ?? []} />
    </>
  );
}
