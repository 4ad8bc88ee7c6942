// The unit that the user has chosen, where they are aiming it, and the orders that they give.

import { computed, effect, signal } from "@preact/signals";
import type { Cell, knights } from "hexgames";

import { call } from "../shell/engine.js";
import { complain, tell } from "../shell/notice.js";
import { centre, fromOffset, same, toOffset } from "../stage/geometry.js";
import type { Order } from "../worker/battle.js";
import type { Recipe, Step } from "./recipe.js";
import { camera, cursor, isMyMove, scene, session, shown, skip, view, viewpoint } from "./state.js";

const selectedId = signal<number | undefined>(undefined);
export const selected = computed(() =>
  isMyMove.value ? view.value?.units.find((unit) => unit.id === selectedId.value) : undefined,
);

const offered = signal<{ recipe: Recipe; unit: number; orders: Order[] } | undefined>(undefined);
/** Ends when the worker has answered the last question about orders. */
let asking: Promise<unknown> = Promise.resolve();
/** What the selected unit may do now; nothing until the worker has said. */
export const orders = computed(() => {
  const { recipe, unit, orders } = offered.value ?? {};
  return recipe === session.shown.value?.recipe && unit === selected.value?.id ? orders : undefined;
});

/** A hex whose orders stay on show while the mouse goes to their buttons. */
const held = signal<Cell | undefined>(undefined);
export const aim = computed(() => (ordersAt(cursor.value).length > 0 ? cursor.value : held.value));
const planned = signal<{ to: Cell; way: knights.Journey | string } | undefined>(undefined);
/** The way to the hex that is aimed at, if that is out of reach; or why there is none. */
export const journey = computed(() =>
  same(planned.value?.to, aim.value) ? planned.value?.way : undefined,
);

const heard = signal(-1);
/** What the scenario has said since the user last did anything. */
export const messages = computed(() =>
  scene.value ? [] : (shown.value?.messages.filter(({ id }) => id > heard.value) ?? []),
);

export function dismissMessages(): void {
  heard.value = messages.value.at(-1)?.id ?? heard.value;
}

/** The hex that a command is aimed at, if any. */
export function targetOf(command: knights.Command): Cell | undefined {
  const { units = [], castles = [] } = view.value ?? {};
  if ("to" in command) return fromOffset(command.to);
  const found =
    "target" in command
      ? units.find((unit) => unit.id === command.target)
      : castles.find((castle) => "castle" in command && castle.id === command.castle);
  return found && fromOffset(found);
}

export function ordersAt(cell: Cell | undefined): Order[] {
  return orders.value?.filter(({ command }) => same(targetOf(command), cell)) ?? [];
}

export function ownUnitsAt(cell: Cell | undefined): knights.Unit[] {
  const own = view.value?.units.filter(({ player }) => player === shown.value?.watcher);
  return own?.filter((unit) => same(fromOffset(unit), cell)) ?? [];
}

export function select(unit: knights.Unit | undefined): void {
  [selectedId.value, held.value, planned.value] = [unit?.id, undefined, undefined];
  if (!unit) return;
  dismissMessages();
  // Or the hex that was last touched for another unit would count as pointed at.
  cursor.value = fromOffset(unit);
  camera.reveal(centre(cursor.value));
}

export function selectNext(): void {
  void session.queue(() => {
    if (!isMyMove.value) return;
    const ready = shown.value?.ready ?? [];
    const id = ready.find((other) => other > (selectedId.value ?? 0)) ?? ready[0];
    if (id === undefined) tell("No unit can move or strike. End your turn.");
    select(view.value?.units.find((unit) => unit.id === id));
  });
}

function submit(step: Step): void {
  if (!isMyMove.value) return;
  const recipe = session.recipe.value;
  dismissMessages();
  [held.value, planned.value] = [undefined, undefined];
  if (step !== "undo" && step.type === "end_turn") select(undefined);
  void session.amend({ ...recipe, steps: [...recipe.steps, step] });
}

export function give(command: knights.Command): void {
  void session.queue(() => submit(command));
}

export function undo(): void {
  void session.queue(() => {
    const refusal = shown.value?.whyNoUndo;
    if (refusal === undefined) submit("undo");
    else if (isMyMove.value) tell(`No undo: ${refusal}.`);
  });
}

export function redo(): void {
  void session.queue(() => shown.value?.redo && submit(shown.value.redo));
}

async function planJourney(unit: number, to: Cell): Promise<void> {
  const recipe = session.recipe.value;
  const way = await call("journey", { recipe, unit, to: toOffset(to) }).catch(complain);
  if (way && recipe === session.recipe.value && same(held.value, to)) planned.value = { to, way };
}

/** A first touch shows what an order would do, and a second gives it. A mouse is there already. */
async function choose(cell: Cell, wasPointed: boolean): Promise<void> {
  await asking;
  const [[first, ...others], own] = [ordersAt(cell), ownUnitsAt(cell)];
  // A click on a friend who could be healed may as well be meant to choose them.
  const isPlain = others.length === 0 && own.length === 0;
  planned.value = undefined;
  if (first && (same(held.value, cell) || (wasPointed && isPlain))) {
    submit(first.command);
  } else if (first) {
    held.value = cell;
  } else if (own.length > 0) {
    // A castle may hold several, and each tap takes the next.
    select(own[own.findIndex((unit) => unit === selected.value) + 1]);
  } else if (selected.value && !same(held.value, cell)) {
    held.value = cell;
    await planJourney(selected.value.id, cell);
  } else {
    select(undefined);
  }
}

export function tap(cell: Cell, wasPointed: boolean): void {
  if (scene.value) skip();
  else void session.queue(() => choose(cell, wasPointed));
}

effect(() => {
  const [recipe, unit] = [session.shown.value?.recipe, selected.value?.id];
  if (!recipe || unit === undefined) return;
  asking = call("orders", { recipe, unit }).then(
    (orders) => (offered.value = { recipe, unit, orders }),
    complain,
  );
});

viewpoint.subscribe(() => {
  select(undefined);
  heard.value = -1;
});
