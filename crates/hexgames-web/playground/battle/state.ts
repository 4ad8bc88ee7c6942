// The battle's session, the computer's turns, and what the user has chosen.

import { computed, effect, signal } from "@preact/signals";
import type { Cell, knights } from "hexgames";

import { call } from "../shell/engine.js";
import { complain, errand, runErrand, tell, warnOf } from "../shell/notice.js";
import { Session } from "../shell/session.js";
import { Camera } from "../stage/camera.js";
import { centre, fromOffset, same, toOffset } from "../stage/geometry.js";
import type { Frame, Order, Shown } from "../worker/battle.js";
import { FIRST, RECIPE, SIDE_NAMES, type Recipe, type Step } from "./recipe.js";

const FRAME_MS = 450;
/** The least scale at which a unit can be read and tapped. */
const READABLE = 19;

export const session = new Session<Recipe, Shown>({
  name: "battle",
  first: FIRST,
  schema: RECIPE,
  describe: ({ seed, steps }) => `Seed ${seed}, ${steps.length} orders`,
  compute: (recipe) => call("showBattle", recipe),
});

export const camera = new Camera({ most: 64 });
export const cursor = signal<Cell | undefined>(undefined);
export const view = computed(() => session.shown.value?.result.view);
/** The order of the computer's that is being shown. The battle itself has gone on to its end. */
export const frame = signal<Frame | undefined>(undefined);

const isOpen = computed(() => session.isCurrent.value && !view.value?.outcome);
export const isMyMove = computed(
  () => isOpen.value && view.value?.current_player === session.recipe.value.side && !frame.value,
);
export const isTheirMove = computed(
  () => isOpen.value && view.value?.current_player !== session.recipe.value.side,
);

const selectedId = signal<number | undefined>(undefined);
export const selected = computed(() =>
  view.value?.units.find((unit) => unit.id === selectedId.value),
);

const offered = signal<{ recipe: Recipe; unit: number; orders: Order[] } | undefined>(undefined);
/** What the selected unit may do now; nothing until the worker has said. */
export const orders = computed(() => {
  const { recipe, unit, orders } = offered.value ?? {};
  return isMyMove.value && recipe === session.recipe.value && unit === selected.value?.id
    ? orders
    : undefined;
});

/** A hex whose orders stay on show while the mouse goes to their buttons. */
const held = signal<Cell | undefined>(undefined);
export const aim = computed(() => held.value ?? cursor.value);
export const journey = signal<{ to: Cell; way: knights.Journey | string } | undefined>(undefined);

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

export function select(unit: knights.Unit | undefined): void {
  [selectedId.value, held.value, journey.value] = [unit?.id, undefined, undefined];
  if (unit) camera.reveal(centre(fromOffset(unit)));
}

export function selectNext(): void {
  const ready = session.shown.value?.result.ready ?? [];
  const id = ready.find((other) => other > (selectedId.value ?? 0)) ?? ready[0];
  if (id === undefined) tell("No unit can move or strike. End your turn.");
  select(view.value?.units.find((unit) => unit.id === id));
}

export function give(step: Step): void {
  if (!isMyMove.value) return;
  const recipe = session.recipe.value;
  [held.value, journey.value] = [undefined, undefined];
  if (step !== "undo" && step.type === "end_turn") select(undefined);
  void session.amend({ ...recipe, steps: [...recipe.steps, step] });
}

export function undo(): void {
  const refusal = session.shown.value?.result.whyNoUndo;
  if (refusal === undefined) give("undo");
  else tell(`No undo: ${refusal}.`);
}

async function planJourney(unit: number, to: Cell): Promise<void> {
  const recipe = session.recipe.value;
  const way = await call("journey", { recipe, unit, to: toOffset(to) }).catch(complain);
  if (way && recipe === session.recipe.value && same(held.value, to)) journey.value = { to, way };
}

/** A first touch shows what an order would do, and a second gives it. A mouse is there already. */
export function tap(cell: Cell, wasPointed: boolean): void {
  if (frame.value) {
    frame.value = undefined;
    return;
  }
  const [first, ...others] = ordersAt(cell);
  const isConfirmed = held.value ? same(held.value, cell) : wasPointed && others.length === 0;
  const mine =
    view.value?.units.filter(
      (unit) => unit.player === session.recipe.value.side && same(fromOffset(unit), cell),
    ) ?? [];
  journey.value = undefined;
  if (first && isConfirmed) {
    give(first.command);
  } else if (first) {
    held.value = cell;
  } else if (mine.length > 0) {
    // A castle may hold several, and each tap takes the next.
    select(mine[mine.findIndex((unit) => unit === selected.value) + 1]);
  } else if (selected.value && isMyMove.value && !same(held.value, cell)) {
    held.value = cell;
    void planJourney(selected.value.id, cell);
  } else {
    select(undefined);
  }
}

async function replay(frames: Frame[]): Promise<void> {
  for (const next of frames) {
    frame.value = next;
    if (next.at) camera.reveal(centre(fromOffset(next.at)));
    await new Promise((done) => setTimeout(done, FRAME_MS));
    if (frame.value !== next) return;
  }
  frame.value = undefined;
}

export async function letThemMove(): Promise<void> {
  const recipe = session.recipe.value;
  const label = `${SIDE_NAMES[recipe.side === 1 ? 2 : 1]} is thinking`;
  const thinking = call("think", recipe, (seen) => {
    errand.value = { label: `${label} (orders seen: ${seen})` };
  });
  const turn = await runErrand(label, thinking);
  if (!turn || recipe !== session.recipe.value) return;
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) void replay(turn.frames);
  await session.amend({ ...recipe, steps: [...recipe.steps, ...turn.commands] });
}

export async function startBattle(settings: Partial<Recipe>): Promise<boolean> {
  const hasBegun = await session.edit({ ...session.recipe.value, ...settings, steps: [] });
  if (hasBegun) {
    frame.value = undefined;
    select(undefined);
  }
  return hasBegun;
}

export async function openFile([file]: File[]): Promise<void> {
  const opened = file && (await runErrand("Reading", call("openBattleFile", file)));
  if (opened && (await startBattle({ start: opened.start }))) warnOf(opened.warnings);
}

effect(() => {
  const [recipe, unit] = [session.recipe.value, selected.value?.id];
  if (unit === undefined || !isMyMove.value) return;
  call("orders", { recipe, unit }).then(
    (orders) => (offered.value = { recipe, unit, orders }),
    complain,
  );
});

let framed: Recipe | undefined;

// Each battle opens on the user's own army.
session.shown.subscribe((shown) => {
  if (!shown) return;
  const { recipe, result } = shown;
  camera.subject.value = result.picture.rect;
  if ((["start", "seed", "side"] as const).every((key) => recipe[key] === framed?.[key])) return;
  framed = recipe;
  const first = result.view.units.find((unit) => unit.player === recipe.side);
  camera.approach(centre(fromOffset(first ?? { x: 0, y: 0 })), READABLE);
});

// On each new result, and not on each change of `isTheirMove`: one battle may follow another.
session.shown.subscribe(() => {
  if (isTheirMove.value) void letThemMove();
});
