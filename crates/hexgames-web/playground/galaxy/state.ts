// The galaxy's session, and what the user has chosen.

import { computed, effect, signal } from "@preact/signals";
import type { Cell } from "hexgames";

import { call } from "../shell/engine.js";
import { runErrand, warnOf } from "../shell/notice.js";
import { Session } from "../shell/session.js";
import { Camera } from "../stage/camera.js";
import { same } from "../stage/geometry.js";
import type { Placement, Shown } from "../worker/galaxy.js";
import { FIRST, RECIPE, type Recipe, type Step } from "./recipe.js";

export const session = new Session<Recipe, Shown>({
  name: "galaxy",
  first: FIRST,
  schema: RECIPE,
  describe: ({ seed, steps }) => `Seed ${seed}, ${steps.length} steps`,
  compute: (recipe) => call("showGalaxy", recipe),
});

export const camera = new Camera({ most: 120 });
export const cursor = signal<Cell | undefined>(undefined);
export const shown = computed(() => session.shown.value?.result);
/** The zone or the sector whose card is on show. */
export const chosen = signal<Cell | undefined>(undefined);

export const tried = signal<Placement | undefined>(undefined);
/** The way of laying a drawn tile that is on show. */
export const placement = computed(() => {
  const all = shown.value?.placements ?? [];
  return all.find((other) => other === tried.value) ?? all[0];
});

export function turnTile(): void {
  const all = shown.value?.placements ?? [];
  tried.value = all[all.findIndex((other) => other === placement.value) + 1] ?? all[0];
}

/** Takes a step. `passes` then gives the turn to the next player. */
export function take(step: Step, passes = false): void {
  if (!session.isCurrent.value || !shown.value) return;
  const [recipe, { player, view }] = [session.recipe.value, shown.value];
  if (passes) chosen.value = undefined;
  const next = passes ? (player % view.players.length) + 1 : player;
  void session.edit({ ...recipe, steps: [...recipe.steps, step], player: next });
}

export function choosePlayer(player: number): void {
  void session.amend({ ...session.recipe.value, player });
}

/** The page's own history comes first; before it lies that of an opened galaxy. */
export function undo(): void {
  const recipe = session.recipe.value;
  const isAtStart = recipe.steps.every((step) => step === "undo");
  if (isAtStart && shown.value?.canUndo)
    void session.amend({ ...recipe, steps: [...recipe.steps, "undo"] });
  else session.undo();
}

export async function setUp(settings: Partial<Recipe>): Promise<boolean> {
  const isDone = await session.edit({
    ...session.recipe.value,
    opened: undefined,
    ...settings,
    steps: [],
    player: 1,
  });
  if (isDone) {
    chosen.value = undefined;
    camera.fit();
  }
  return isDone;
}

export async function openFile([file]: File[]): Promise<void> {
  const { seed } = session.recipe.value;
  const read = file && (await runErrand("Reading", call("openGalaxyFile", { file, seed })));
  if (read && (await setUp({ opened: read.opened }))) warnOf(read.warnings);
}

/** A first tap shows a zone's odds, and a second explores it. A tap on a drawn tile turns it. */
export function tap(cell: Cell): void {
  const { view, zones = [], player = 1 } = shown.value ?? {};
  if (view?.hand) {
    if (same(view.hand.zone, cell)) turnTile();
  } else if (same(chosen.value, cell) && zones.some((zone) => same(zone.cell, cell))) {
    take({ type: "explore", player, zone: cell });
  } else {
    chosen.value = cell;
  }
}

effect(() => {
  camera.subject.value = shown.value?.picture.rect;
});
