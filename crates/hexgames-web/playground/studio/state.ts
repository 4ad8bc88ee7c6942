// The studio's session, and the changes that its panels and tools make.

import { computed } from "@preact/signals";
import type { canal, Cell, Problem } from "hexgames";

import { capital } from "../shell/controls.js";
import { call } from "../shell/engine.js";
import { download, runErrand, tell, warnOf } from "../shell/notice.js";
import { Session } from "../shell/session.js";
import { handOver } from "../shell/store.js";
import type { MapDownload, Solved } from "../worker/canal-map.js";
import { art, readFiles } from "./art.js";
import { loadTiles, tilesInfo, type Change } from "./palette.js";
import {
  FIRST,
  given,
  hasPaintedField,
  isSame,
  keysOf,
  nameOfTiles,
  RECIPE,
  upgrade,
  type Edit,
  type Recipe,
  type TilesChoice,
} from "./recipe.js";
import { entryAt, reworded } from "./words.js";

/** The user's keys over the set's defaults. */
function configOf(recipe: Recipe): canal.Config {
  const keys = keysOf(recipe);
  return keys.use_defaults === false ? keys : { ...tilesInfo.value?.defaults, ...keys };
}

export const session = new Session<Recipe, Solved>({
  name: "studio",
  first: FIRST,
  schema: RECIPE,
  upgrade,
  async compute(recipe, report) {
    await loadTiles(recipe.tiles, report);
    return call("solve", { recipe, art: art.value }, ({ attempt, stage, filled, cells }) => {
      const label = capital(stage) + (attempt > 1 ? `, attempt ${attempt}` : "");
      report({ label, share: stage === "filling" ? filled / cells : undefined });
    });
  },
  describe({ tiles, config: { width, height, radius, seed = 1 }, edits }) {
    const size =
      radius === undefined ? width && height && `${width}×${height}` : `radius ${radius}`;
    const edited = edits.length > 0 && `${edits.length} ${edits.length === 1 ? "edit" : "edits"}`;
    return [nameOfTiles(tiles), size, `seed ${seed}`, edited].filter(Boolean).join(", ");
  },
  reword: (refusal, recipe) => reworded(refusal, configOf(recipe)),
  // Settings that give no map stay, to be put right. An edit that fails does not.
  keepsFailure: ({ edits }) => edits.length === 0,
  complete: (recipe, { snapshot, generator }) =>
    recipe.snapshot?.edits === snapshot.edits ? recipe : { ...recipe, generator, snapshot },
  abridge: (recipe) => ({ ...recipe, snapshot: undefined }),
});

export const config = computed(() => configOf(session.recipe.value));

/**
 * Changes some keys and mends the map to fit them, and then does the rest of an edit. An undefined key
 * goes back to its default. Where there is no map to mend, one is generated.
 */
export function change(keys: canal.Config | Change, rest?: Pick<Edit, "field" | "patch">): void {
  void session.queue(async () => {
    const recipe = session.recipe.value;
    const changed = typeof keys === "function" ? keys(config.value) : keys;
    const [set, names] = [given(changed), Object.keys(changed)];
    const unset = names.filter((key) => !(key in set));
    if (!session.isCurrent.value) {
      const isFresh = recipe.edits.length === 0 && !recipe.opened;
      if (isFresh && names.length > 0) await startFrom(recipe.tiles, { ...keysNow(), ...changed });
      else tell("There is no map to work on. Undo, or generate one.");
    } else if (names.length > 0 || rest) {
      const edit = {
        ...(names.length > 0 && { set }),
        ...(unset.length > 0 && { unset }),
        ...rest,
      };
      const isDone = await session.edit({ ...recipe, edits: [...recipe.edits, edit] });
      if (isDone && session.shown.value?.result.changed === 0) tell(unchanged(edit));
    } else {
      tell("There is nothing to erase there.");
    }
  });
}

function unchanged({ patch, set }: Edit): string {
  if (patch) return "No cell changed. Try a larger area, which leaves the tiles more room.";
  const weights = set?.biomes ? " Weights take effect where you patch, or when you generate." : "";
  return `No cell had to change.${weights}`;
}

/** The user's keys, with the fields as they are painted. */
function keysNow(): canal.Config {
  const recipe = session.recipe.value;
  const isPainted = session.isCurrent.value && hasPaintedField(recipe.edits);
  return { ...keysOf(recipe), ...(isPainted && { fields: session.shown.value?.result.fields }) };
}

/** Generates a map, and says what of the last one it leaves behind. */
async function startFrom(
  tiles: TilesChoice,
  keys: canal.Config,
  left: Problem[] = [],
): Promise<void> {
  const { edits, opened } = session.recipe.value;
  const done = session.edit({ tiles, config: keys, edits: [] });
  const id = session.id.value;
  if (!(await done) && session.id.value !== id) return;
  if (left.length > 0) warnOf(left, "These do not fit, and were left out. Undo brings them back.");
  else if (session.isCurrent.value && (opened ?? edits.length > 0))
    tell("This is a new map from your settings, pins and paint. Undo brings back the last one.");
}

/** Runs a change that starts a new map, without waiting long for one that it would replace. */
function afresh(action: () => Promise<void> | undefined): void {
  if (session.recipe.value.edits.length === 0) session.interrupt();
  void session.queue(action);
}

/** Changes some keys, and solves the whole map again. */
export function generate(keys: canal.Config = {}): void {
  afresh(() => void startFrom(session.recipe.value.tiles, { ...keysNow(), ...keys }));
}

/** Generates with another size or other tiles, and keeps what still fits. */
async function carryOver(
  keys: canal.Config,
  tiles?: TilesChoice,
  warnings: Problem[] = [],
): Promise<void> {
  const from = session.recipe.value.tiles;
  const asked = { tiles: tiles ?? from, config: { ...keysNow(), ...keys }, from: tiles && from };
  const fitted = await runErrand("Reading the tiles", call("fitConfig", asked));
  if (!fitted) return;
  void startFrom(asked.tiles, fitted.config, fitted.dropped).then(() => {
    if (fitted.dropped.length === 0) warnOf(warnings);
  });
}

export function resize(keys: canal.Config): void {
  afresh(() => carryOver(keys));
}

export function chooseTiles(tiles: string): void {
  afresh(() => carryOver({}, tiles));
}

export function openFiles(files: File[]): void {
  afresh(async () => {
    const before = session.recipe.value;
    const opened = await readFiles(files, before.tiles);
    if (!opened) return;
    const { tiles = before.tiles, config, map, warnings } = opened;
    if (config) {
      const recipe = { tiles, config, opened: map && { text: map.text }, edits: [] };
      void session.edit(recipe).then((isDone) => isDone && warnOf(warnings));
    } else if (isSame(tiles, before.tiles)) {
      // Only the images are new.
      session.retry();
    } else {
      await carryOver({}, tiles, warnings);
    }
  });
}

/** Downloads a file of the map, once the changes before it are made. */
export function save(what: MapDownload): void {
  void session.queue(() =>
    download(call("exportMap", { recipe: session.recipe.value, art: art.value, what })),
  );
}

export function fight(): void {
  void session.queue(async () => {
    if (!tilesInfo.value?.hasTerrain) {
      tell(
        "These tiles do not say what terrain they are in a battle. Give each a “terrain” in its “meta”, as countryside and island do.",
      );
      return;
    }
    const making = call("battlefield", { recipe: session.recipe.value, art: art.value });
    const scenario = await runErrand("Placing the armies", making);
    if (scenario) await handOver("battle", scenario);
  });
}

function rowAt({ r }: Cell): Solved["rows"][number] | undefined {
  const rows = session.shown.value?.result.rows ?? [];
  const guess = rows[r - (rows[0]?.r ?? 0)];
  return guess?.r === r ? guess : rows.find((row) => row.r === r);
}

/** What stands on a cell of the map on show. */
export function variantAt(cell: Cell): Solved["variants"][number] | undefined {
  const row = rowAt(cell);
  return session.shown.value?.result.variants[row?.cells[cell.q - row.q] ?? -1];
}

/** The name and the value of each field in a cell. */
export function fieldsAt(cell: Cell): [string, number][] {
  const { q = 0, fields = {} } = rowAt(cell) ?? {};
  return Object.entries(fields).map(([name, values]) => [name, (values[cell.q - q] ?? 0) / 1000]);
}

/** The config keys that each rule of the solver is set by, where they are not its name. */
const KEYS_OF_RULE: Partial<Record<string, string[]>> = {
  sockets: ["pins"],
  "only/never": ["biomes"],
};

/** The problems of the request that arise at some keys of its config. */
export function problemsAt(...keys: string[]): Problem[] {
  const isThere = ({ path }: Problem): boolean => keys.includes(entryAt(path).key);
  const { problems = [], rule = null, message = "" } = session.fault.value ?? {};
  const isBlamed =
    rule !== null && (KEYS_OF_RULE[rule] ?? [rule]).some((key) => keys.includes(key));
  return isBlamed
    ? [{ severity: "error", code: rule, path: "$", message }]
    : problems.filter(isThere);
}
