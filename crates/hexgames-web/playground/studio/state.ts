// The studio's session, and the changes that its panels and tools make.

import { computed, signal } from "@preact/signals";
import type { canal, Cell, Problem } from "hexgames";

import { capital } from "../shell/controls.js";
import { call } from "../shell/engine.js";
import { complain, runErrand, warnOf } from "../shell/notice.js";
import { Session } from "../shell/session.js";
import type { Solved } from "../worker/canal-map.js";
import type { TilesInfo } from "../worker/canal-tiles.js";
import { addArt, art, type Art } from "./art.js";
import { FIRST, nameOfTiles, portable, RECIPE, type Recipe, type TilesChoice } from "./recipe.js";

/** Known even while no map can be made of them, which is when lint helps most. */
export const tilesInfo = signal<TilesInfo | undefined>(undefined);
let described: { tiles: TilesChoice; art: Art } | undefined;

export const thumbnails = signal(new Map<string, Blob | undefined>());
let drawn: typeof described;

/** Thumbnails are drawn when a palette first shows, so that the map does not wait for them. */
export async function drawThumbnails(): Promise<void> {
  const subject = described;
  if (!subject || subject === drawn) return;
  drawn = subject;
  try {
    thumbnails.value = await call("drawTiles", subject);
  } catch (error) {
    drawn = undefined;
    complain(error);
  }
}

export const session = new Session<Recipe, Solved>({
  name: "studio",
  first: FIRST,
  schema: RECIPE,
  keepsFailure: ({ patches }) => patches.length === 0,
  describe: ({ tiles, config }) => `${nameOfTiles(tiles)}, seed ${config.seed ?? 1}`,
  async compute(recipe, report) {
    if (described?.tiles !== recipe.tiles || described.art !== art.value) {
      const subject = { tiles: recipe.tiles, art: art.value };
      report({ label: "Reading the tiles" });
      tilesInfo.value = await call("describeTiles", subject);
      described = subject;
    }
    return call("solve", { recipe, art: art.value }, ({ attempt, stage, filled, cells }) => {
      const label = capital(stage) + (attempt > 1 ? `, attempt ${attempt}` : "");
      report({ label, share: stage === "filling" ? filled / cells : undefined });
    });
  },
});

/** The user's keys over the set's defaults. */
export const config = computed((): canal.Config => {
  const given = Object.entries(session.recipe.value.config).filter(([, v]) => v !== undefined);
  return { ...tilesInfo.value?.defaults, ...Object.fromEntries(given) };
});

/** Changes some keys, and solves the whole map again. An undefined key goes back to its default. */
export function change(keys: canal.Config): void {
  const { tiles, config: before } = session.recipe.value;
  void session.edit({ tiles, config: { ...before, ...keys }, patches: [] });
}

export function chooseTiles(tiles: string): void {
  void session.edit({ tiles, config: portable(session.recipe.value.config), patches: [] });
}

export async function openFiles(files: File[]): Promise<void> {
  const job = call("openCanalFiles", { files, tiles: session.recipe.value.tiles });
  const opened = await runErrand("Reading", job);
  if (!opened) return;
  addArt(opened.images);
  const before = session.recipe.value;
  const tiles = opened.tiles ?? before.tiles;
  // A new edition of the same file keeps the pins and areas, which is how a set gets worked on.
  const kept =
    nameOfTiles(tiles) === nameOfTiles(before.tiles) ? before.config : portable(before.config);
  await ((opened.tiles ?? opened.config)
    ? session.edit({ tiles, config: opened.config ?? kept, opened: opened.map, patches: [] })
    : session.amend(before));
  warnOf(opened.warnings);
}

/** What stands on a cell of the map on show. */
export function variantAt({ q, r }: Cell): Solved["variants"][number] | undefined {
  const { rows = [], variants = [] } = session.shown.value?.result ?? {};
  const row = rows.find((other) => other.r === r);
  return variants[row?.cells[q - row.q] ?? -1];
}

/** The config keys that each rule of the solver is set by, where they are not its name. */
const KEYS_OF_RULE: Partial<Record<string, string[]>> = {
  sockets: ["pins"],
  "only/never": ["biomes"],
};

/** The problems of the request that arise at some keys of its config. */
export function problemsAt(...keys: string[]): Problem[] {
  const isThere = ({ path }: Problem): boolean => keys.includes(/^\$\.(\w+)/.exec(path)?.[1] ?? "");
  const { problems = [], rule = null, message = "" } = session.fault.value ?? {};
  const isBlamed =
    rule !== null && (KEYS_OF_RULE[rule] ?? [rule]).some((key) => keys.includes(key));
  return isBlamed
    ? [{ severity: "error", code: rule, path: "$", message }]
    : problems.filter(isThere);
}
