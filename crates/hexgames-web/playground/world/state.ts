// The world's session, the user's place in it, and the changes that they make.

import { computed, effect, signal } from "@preact/signals";
import type { canal, Cell, Problem } from "hexgames";

import { readAddress, writeAddress } from "../shell/address.js";
import { Archive } from "../shell/archive.js";
import { call } from "../shell/engine.js";
import { complain, runErrand, tell, warnOf } from "../shell/notice.js";
import { Session } from "../shell/session.js";
import { recall } from "../shell/store.js";
import { Camera, type Pose } from "../stage/camera.js";
import { cellAt, centre, fromOffset, toOffset, type Point } from "../stage/geometry.js";
import { readFiles } from "../studio/art.js";
import { brushOf, erasing, loadTiles, painting, pinning, type Change } from "../studio/palette.js";
import * as studio from "../studio/recipe.js";
import { TOOLS as STUDIO_TOOLS } from "../studio/tool-names.js";
import { reworded } from "../studio/words.js";
import { FIRST, HOME, RECIPE, upgrade, type Recipe } from "./recipe.js";

/** How far the camera goes, in the stage's units: well inside the crates' range of coordinates. */
export const REACH = 1e8;

export const camera = new Camera({ least: 5, most: 64, home: HOME, reach: REACH });

function poseOf(at: string | undefined): Pose {
  const [x = NaN, y = NaN, scale = NaN] = at?.split("_").map(Number) ?? [];
  return [x, y, scale].every(Number.isFinite) ? { x, y, scale } : HOME;
}

function textOf({ x, y, scale }: Pose): string {
  return [x, y, scale].map((n) => Number(n.toFixed(2))).join("_");
}

export const session = new Session<Recipe, { warnings: Problem[] }>({
  name: "world",
  first: FIRST,
  schema: RECIPE,
  upgrade,
  async compute(recipe, report) {
    await loadTiles(recipe.tiles, report);
    report({ label: "Laying out the world" });
    return call("makeWorld", recipe);
  },
  describe({ tiles, config: { seed = 1, pins = [] }, at }) {
    const { x, y } = toOffset(cellAt(poseOf(at)));
    const pinned = pins.length > 0 ? `, pins: ${pins.length}` : "";
    return `${studio.nameOfTiles(tiles)}, seed ${seed}, at column ${x}, row ${y}${pinned}`;
  },
  reword: (refusal, { config }) => reworded(refusal, config),
});

/** The place that the camera and the recipe last agreed on. */
let agreed: string | undefined;

/** Keeps the camera's place in the recipe, and so in the address and the store. */
function notePlace(): void {
  const [recipe, at] = [session.recipe.peek(), textOf(camera.pose.peek())];
  if (at === textOf(poseOf(recipe.at)) || session.busy.peek() || !session.isCurrent.peek()) return;
  agreed = at;
  session.annotate({ ...recipe, at });
}

/** Makes a change where the user is now, which is where its undo will show them. */
function edit(changes: Partial<Recipe>): Promise<boolean> {
  notePlace();
  return session.edit({ ...session.recipe.value, ...changes });
}

export function change(keys: Change): void {
  void session.queue(() => {
    const { config } = session.recipe.value;
    const changed = keys(config);
    // An empty list would clear the set's own.
    const isBare = changed.biomes?.length === 0 && !config.replace?.includes("biomes");
    if (Object.keys(changed).length === 0) tell("There is nothing to erase there.");
    else void edit({ config: { ...config, ...changed, ...(isBare && { biomes: undefined }) } });
  });
}

export function reseed(seed: string): void {
  change(() => ({ seed }));
}

export function dropKept(): void {
  void session.queue(() => edit({ kept: undefined }));
}

export function goTo(place: Point): void {
  camera.moveTo({ ...centre(fromOffset(place)), scale: camera.pose.value.scale });
}

/** Goes over to some tiles, with what fits of a config that was for the tiles `from`. */
async function carryOver(
  tiles: studio.TilesChoice,
  config: canal.Config,
  from: studio.TilesChoice,
): Promise<void> {
  const fitted = await runErrand(
    "Reading the tiles",
    call("fitConfig", { tiles, config, from, isWorld: true }),
  );
  const isKept = !!session.recipe.value.kept;
  if (
    !fitted ||
    !(await edit({ tiles, config: { ...fitted.config, replace: [] }, kept: undefined }))
  )
    return;
  const region: Problem = {
    severity: "warning",
    code: "kept",
    path: "$",
    message: "The region that you opened.",
  };
  warnOf(
    [...fitted.dropped, ...(isKept ? [region] : [])],
    "These do not fit, and were left out. Undo brings them back.",
  );
}

export function chooseTiles(tiles: string): void {
  void session.queue(() =>
    carryOver(tiles, session.recipe.value.config, session.recipe.value.tiles),
  );
}

export function openFiles(files: File[]): void {
  void session.queue(async () => {
    const before = session.recipe.value;
    const opened = await readFiles(files, before.tiles);
    if (!opened) return;
    const { tiles = before.tiles, config, asked, map } = opened;
    if (config && map?.isRegion) {
      const { from, rows } = JSON.parse(map.text) as canal.RegionFile;
      const middle = {
        x: from.col + ((rows[0]?.cells.length ?? 0) >> 1),
        y: from.row + (rows.length >> 1),
      };
      const at = textOf({ ...centre(fromOffset(middle)), scale: camera.pose.value.scale });
      await edit({ tiles, config: { ...config, replace: [] }, kept: { text: map.text }, at });
    } else if (asked) {
      if (await edit({ tiles, config: asked, kept: undefined })) warnOf(opened.warnings);
    } else if (config) {
      await carryOver(tiles, config, tiles);
    } else if (studio.isSame(tiles, before.tiles)) {
      // Only the images are new.
      session.retry();
    } else {
      await carryOver(tiles, before.config, before.tiles);
    }
  });
}

/** Takes the studio's tiles, and those of its rules that speak of no place on its map. */
export function takeFromStudio(): void {
  void session.queue(async () => {
    const recipe = (await new Archive("studio", studio.upgrade).resume())?.now.recipe;
    if (!recipe) {
      tell("Make a map in the studio first.");
      return;
    }
    const { seed, levels, spacing, networks, biomes } = studio.keysOf(recipe);
    const everywhere = biomes?.filter((biome) => biome.noise ?? biome.where);
    await carryOver(
      recipe.tiles,
      { seed, levels, spacing, networks, biomes: everywhere },
      recipe.tiles,
    );
  });
}

const { look, pin, paint, erase } = STUDIO_TOOLS;
export const TOOLS = { look, pin, paint, erase: { ...erase, hint: "Rub out paint and pins." } };
export const tool = signal<keyof typeof TOOLS>("look");

const BRUSH = brushOf(
  () => true,
  (cells) => change(tool.value === "paint" ? painting(cells) : erasing(cells)),
);
export const brush = computed(() => (/^(paint|erase)$/.test(tool.value) ? BRUSH : undefined));

const tapped = signal<Cell | undefined>(undefined);
/** What stands on the cell that was last tapped, in the world that is on show. */
export const reading = signal<{ cell: Cell; placed: canal.Placed } | undefined>(undefined);

export function tap(cell: Cell): void {
  tapped.value = cell;
  if (tool.value === "pin") change(pinning(cell));
}

const result = computed(() => session.shown.value?.result);

effect(() => {
  const [cell, world, recipe] = [tapped.value, result.value, session.shown.peek()?.recipe];
  reading.value = undefined;
  if (!cell || !recipe) return;
  call("inspectCell", { recipe, cell }).then((placed) => {
    if (placed && cell === tapped.value && world === result.value) reading.value = { cell, placed };
  }, complain);
});

export async function start(): Promise<void> {
  // Release 0.1 kept the place beside the recipe, in a link and in the store.
  const isNew = (await session.archive.list()).length === 0;
  let released = readAddress("at") ?? (isNew ? await recall<string>("world-place") : undefined);
  writeAddress("at", undefined);
  addEventListener("hashchange", () => {
    released = readAddress("at");
    writeAddress("at", undefined);
  });
  session.shown.subscribe((shown) => {
    if (!shown || (shown.recipe.at === agreed && released === undefined)) return;
    agreed = shown.recipe.at;
    camera.moveTo(poseOf(released ?? agreed));
    released = undefined;
  });
  effect(() => {
    // Browsers limit how often the address may change, and a drag would pass that.
    const isDue = textOf(camera.pose.value) !== textOf(poseOf(session.recipe.value.at));
    const timer = isDue && !session.busy.value ? setTimeout(notePlace, 150) : undefined;
    return () => clearTimeout(timer);
  });
  await session.start();
}
