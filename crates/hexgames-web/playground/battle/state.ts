// The battle's session, whose move it is, and the turns that the user only watches.

import { batch, computed, signal } from "@preact/signals";
import type { Cell, knights } from "hexgames";

import { call } from "../shell/engine.js";
import { complain, runErrand, tell, warnOf } from "../shell/notice.js";
import { Session } from "../shell/session.js";
import { Camera } from "../stage/camera.js";
import { centre, fromOffset } from "../stage/geometry.js";
import type { Scene } from "../worker/battle-scenes.js";
import type { Shown } from "../worker/battle.js";
import {
  FIRST,
  nameOfStart,
  peopleOf,
  RECIPE,
  seatOf,
  SIDE_NAMES,
  upgrade,
  type Recipe,
  type Seats,
} from "./recipe.js";
import { describe } from "./words.js";

/** How long a scene stays: a move, and one with losses to read. */
const SCENE_MS = { move: 400, blow: 900 };
/** The least scale at which a unit can be read and tapped. */
const READABLE = 19;

export const session = new Session<Recipe, Shown>({
  name: "battle",
  first: FIRST,
  schema: RECIPE,
  upgrade,
  describe,
  compute: (recipe) => call("showBattle", recipe),
});

export const camera = new Camera({ most: 64 });
export const cursor = signal<Cell | undefined>(undefined);
export const shown = computed(() => session.shown.value?.result);
export const view = computed(() => shown.value?.view);
/** The order of the other side that is being shown. The battle itself has gone on to its end. */
export const scene = signal<Scene | undefined>(undefined);
export const people = computed(() => peopleOf(session.shown.value?.recipe ?? FIRST));

/** It changes with the battle, and with whose side the page is on. */
export const viewpoint = computed(() => {
  const { start, seed } = session.shown.value?.recipe ?? FIRST;
  const text = typeof start === "string" ? "" : start.text;
  return [nameOfStart(start), seed, shown.value?.watcher, text].join();
});

const turn = computed(() => `${view.value?.turn ?? 0},${viewpoint.value}`);
/** The last turn that its player has asked to see. */
const uncovered = signal<string | undefined>(undefined);
export const isCovered = computed(
  () => people.value.length === 2 && !view.value?.outcome && uncovered.value !== turn.value,
);

/** The side to move, while the battle lasts. */
const mover = computed(() => (view.value?.outcome ? undefined : view.value?.current_player));
export const isComputersMove = computed(() => !!mover.value && !people.value.includes(mover.value));
export const isMyMove = computed(
  () => !!mover.value && !isComputersMove.value && !scene.value && !isCovered.value,
);

async function show(scenes: Scene[]): Promise<void> {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const next of scenes) {
    scene.value = next;
    if (next.at) camera.reveal(centre(fromOffset(next.at)));
    const ms = next.effects.length > 0 ? SCENE_MS.blow : SCENE_MS.move;
    await new Promise((done) => setTimeout(done, ms));
    if (scene.value !== next) return;
  }
  skip();
}

export function skip(): void {
  scene.value = undefined;
}

export async function letComputerMove(): Promise<void> {
  const recipe = await session.settled();
  if (!session.isCurrent.value || !mover.value || !isComputersMove.value) return;
  const label = `${SIDE_NAMES[mover.value]} is thinking`;
  const played = await runErrand(label, call("think", recipe));
  if (!played || recipe !== session.recipe.value) return;
  void show(played.scenes);
  await session.amend({ ...recipe, steps: [...recipe.steps, ...played.commands] });
}

/** Lifts the cover, and shows the player to move what they saw of the other's turn. */
export async function uncover(): Promise<void> {
  const recipe = await session.settled();
  const scenes = await call("recap", recipe).catch(complain);
  if (recipe !== session.recipe.value) return;
  batch(() => {
    uncovered.value = turn.value;
    void show(scenes ?? []);
  });
}

export function seat(player: knights.Player, who: knights.Seat): void {
  void session.queue(() => {
    const recipe = session.recipe.value;
    const seats = ([1, 2] as const).map((side) => (side === player ? who : seatOf(recipe, side)));
    return session.edit({ ...recipe, seats: seats as Seats });
  });
}

export function startBattle(settings: Partial<Recipe>): Promise<boolean> {
  skip();
  return session.queue(() => session.edit({ ...session.recipe.value, ...settings, steps: [] }));
}

/** Starts a shipped scenario, perhaps with the survivors of an earlier battle. */
export async function startShipped(name: string, after?: Recipe): Promise<void> {
  const start = await runErrand("Working", call("shippedScenario", { name, after }));
  if (start) await startBattle({ start });
}

export async function openFile([file]: File[]): Promise<void> {
  const opened = file && (await runErrand("Reading", call("openBattleFile", file)));
  if (!opened) return;
  const { start, seats, warnings } = opened;
  // As for the command, nobody moves for a side that the save does not give to the computer.
  const unseated: Seats = start.isSave ? ["human", "human"] : session.recipe.value.seats;
  if (!(await startBattle({ start, seats: seats ?? unseated }))) return;
  if (start.isSave && !seats)
    tell("This save does not say who plays, so it is taken to be two people.");
  warnOf(warnings);
}

viewpoint.subscribe(skip);

let approached: string | undefined;

/** Looks at the watcher's army, once for each battle and side. */
function approach(): void {
  if (approached === viewpoint.value) return;
  approached = viewpoint.value;
  const first = view.value?.units.find(({ player }) => player === shown.value?.watcher);
  cursor.value = undefined;
  if (first) camera.approach(centre(fromOffset(first)), READABLE);
  else camera.fit();
}

session.shown.subscribe((now) => {
  if (!now) return;
  camera.subject.value = now.result.picture.rect;
  approach();
  // Whoever has been playing alone needs no cover when a second person sits down.
  if (people.value.length === 1) uncovered.value = isComputersMove.value ? undefined : turn.value;
  // Two computers wait to be asked, or they would play the battle out before anyone had a seat.
  if (people.value.length === 1 && isComputersMove.value) void letComputerMove();
});

// Behind a cover the stage has no size yet.
const measured = camera.size.subscribe(({ width }) => {
  if (width === 1) return;
  queueMicrotask(measured);
  approached = undefined;
  if (shown.value) approach();
});
