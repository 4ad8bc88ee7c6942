// The galaxy's session, and what the user has chosen.

import { computed, effect, signal } from "@preact/signals";
import type { Cell, eclipse } from "hexgames";

import { call } from "../shell/engine.js";
import { complain, runErrand, warnOf } from "../shell/notice.js";
import { Session } from "../shell/session.js";
import { Camera } from "../stage/camera.js";
import { centre, disc, PITCH, same, type Rect } from "../stage/geometry.js";
import type { Placement, Shown } from "../worker/galaxy.js";
import { FIRST, playerAfter, RECIPE, upgrade, type Recipe, type Step } from "./recipe.js";
import { describe, plainly, reasonOf } from "./words.js";

/** The room for the picture's legend, under the map. */
const LEGEND_HEIGHT = 2.5;

export const session: Session<Recipe, Shown> = new Session<Recipe, Shown>({
  name: "galaxy",
  first: FIRST,
  schema: RECIPE,
  upgrade,
  describe,
  compute: (recipe) => call("showGalaxy", recipe),
  reword: ({ message, problems, ...refusal }) => ({
    ...refusal,
    message: plainly(problems.map(reasonOf).join("; ") || message, shown.value),
    problems: [],
  }),
});

export const camera = new Camera({ most: 120 });
/** Whether the stage is too small for a legend. */
export const isCramped = computed(
  () => camera.size.value.width < 600 || camera.size.value.height < 400,
);
export const cursor = signal<Cell | undefined>(undefined);
export const shown = computed(() => session.shown.value?.result);
/** The zone or the sector whose card is on show. */
export const chosen = signal<Cell | undefined>(undefined);

export type Tab = "Sector" | "Pieces" | "Fight" | "Tile";
export const tab = signal<Tab>("Sector");
/** Whether the chosen sector has been contested since it was chosen. A fight's spoils come after it. */
export const hasSeenFight = signal(false);

/** Something that waits for the user to say where it goes. */
export interface Sending {
  title: string;
  /** Whether the card stays with the sector that is left. */
  stays?: boolean;
  ways: { to: Cell; moves?: number; step: Step }[];
}
export const sending = signal<Sending | undefined>(undefined);

export const tried = signal<Placement | undefined>(undefined);
/** The way of laying a drawn tile that is on show. */
export const placement = computed(() => {
  const all = shown.value?.hand?.placements ?? [];
  return all.find((other) => other === tried.value) ?? all[0];
});

export function turnTile(): void {
  const all = shown.value?.hand?.placements ?? [];
  tried.value = all[all.findIndex((other) => other === placement.value) + 1] ?? all[0];
}

/** Takes a step. A function gets the galaxy as all earlier steps leave it, however fast they came. */
export function take(step: Step | ((now: Shown) => Step)): void {
  void session.queue(() => {
    const [recipe, now] = [session.recipe.value, shown.value];
    if (!now || !session.isCurrent.value) return;
    const next = typeof step === "function" ? step(now) : step;
    const actions = typeof next === "string" ? [] : [next].flat();
    const player = playerAfter(actions, now.players.length) ?? now.player;
    void session.edit({ ...recipe, steps: [...recipe.steps, next], player });
  });
}

export function choosePlayer(player: number): void {
  void session.queue(() => session.amend({ ...session.recipe.value, player }));
}

export function choose(cell: Cell | undefined): void {
  const sector = shown.value?.sectors.find((other) => same(other, cell));
  [chosen.value, sending.value] = [cell && { q: cell.q, r: cell.r }, undefined];
  hasSeenFight.value = sector?.isContested ?? false;
  tab.value = hasSeenFight.value ? "Fight" : "Sector";
}

/** Deals a new galaxy, like the one on show but for some settings. */
export async function setUp(settings: Partial<Recipe>): Promise<boolean> {
  const isDone = await session.queue(() => {
    const { table, seed } = shown.value ?? FIRST;
    return session.edit({ table, seed, steps: [], player: 1, ...settings });
  });
  if (isDone) {
    choose(undefined);
    camera.fit();
  }
  return isDone;
}

export async function openFile([file]: File[]): Promise<void> {
  const { seed } = shown.value ?? FIRST;
  const read = file && (await runErrand("Reading", call("openGalaxyFile", { file, seed })));
  if (read && (await setUp({ opened: read.opened, player: read.player }))) warnOf(read.warnings);
}

/** Asks where some ships of one sector should go. Each goes the whole way, as one step. */
export function sendShips(title: string, player: number, from: Cell, ships: eclipse.Ship[]): void {
  const hops = ({ strongest_route: route, strongest_jumps: jumps = [] }: eclipse.Journey): Step =>
    route.slice(1).flatMap((to, nth) => {
      const jump = jumps.some((cell) => same(cell, to));
      return ships.map((ship) => ({ type: "move", player, ship, from: route[nth], to, jump }));
    });
  void session.queue(async () => {
    const query = { recipe: session.recipe.value, player, from, ships: ships.length };
    const journeys = await call("ways", query).catch(complain);
    const ways = journeys?.map((way) => ({
      to: way.to,
      moves: way.strongest_route.length - 1,
      step: hops(way),
    }));
    sending.value = ways && { title, ways };
  });
}

export function send({ to, step }: Sending["ways"][number]): void {
  const stays = sending.value?.stays;
  take(step);
  if (!stays) void session.queue(() => choose(to));
}

/** A zone that only others can explore gives the turn to the next of them. */
function chooseExplorer({ players, player }: Shown, cell: Cell): void {
  const inTurn = [...players.slice(player - 1), ...players.slice(0, player - 1)];
  const explorer = inTurn.find(({ zones }) => zones.some((zone) => same(zone.cell, cell)));
  if (explorer && explorer.id !== player) choosePlayer(explorer.id);
}

export function tap(cell: Cell): void {
  void session.queue(() => {
    const [now, way] = [shown.value, sending.value?.ways.find(({ to }) => same(to, cell))];
    if (now?.hand) {
      if (same(now.hand.zone, cell)) turnTile();
    } else if (way) {
      send(way);
    } else if (now) {
      choose(cell);
      chooseExplorer(now, cell);
    }
  });
}

/** The sectors, every player's zones and the first two rings, so that it stays put from turn to turn. */
function extentOf({ sectors, players }: Shown): Rect {
  const zones = players.flatMap(({ zones }) => zones.map(({ cell }) => cell));
  const points = [...disc({ q: 0, r: 0 }, 2), ...sectors, ...zones].map(centre);
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - PITCH.x / 2, Math.min(...ys) - 1];
  return { x, y, width: Math.max(...xs) + PITCH.x / 2 - x, height: Math.max(...ys) + 1 - y };
}

effect(() => {
  if (!shown.value) return;
  const map = extentOf(shown.value);
  const legend = isCramped.value ? 0 : LEGEND_HEIGHT;
  camera.subject.value = { ...map, y: map.y - 0.1, height: map.height + 0.2 + legend };
});

shown.subscribe((now) => {
  sending.value = undefined;
  if (now?.sectors.some((it) => it.isContested && same(it, chosen.value)))
    hasSeenFight.value = true;
});

// A card may name a player that another galaxy lacks.
computed(() => shown.value?.players.length).subscribe(() => choose(undefined));
