// Tells what each dropped file is, and reads it.

import { HexgamesError, type Problem } from "hexgames";
import * as canal from "hexgames/canal";
import JSON5 from "json5";

import { isSame, LISTS, type TilesChoice } from "../studio/recipe.js";
import { lend } from "./cache.js";
import { fileName, tileSet } from "./canal-tiles.js";
import { bytesOf, notOpened, refusal } from "./files.js";

/** Workers have it. It heeds a byte order mark, as `File.text` does not. */
declare const FileReaderSync: new () => { readAsText(file: Blob): string };

export interface CanalFiles {
  tiles?: TilesChoice;
  /** With the set's defaults filled in. */
  config?: canal.Config;
  /** Only what a config file asks for, since a world adapts its set's defaults. */
  asked?: canal.Config;
  /** A map or a region, whose tiles and config those are. */
  map?: { text: string; isRegion: boolean };
  images: Map<string, Uint8Array>;
  warnings: Problem[];
}

/** In the order of reading, since a config is checked against the tiles that came with it. */
const KINDS = ["image", "part", "sample", "map", "tiles", "config"] as const;

interface Dropped {
  name: string;
  kind: (typeof KINDS)[number];
  bytes: Uint8Array;
  text: string;
  /** Its top level, if it is JSON. */
  keys: Record<string, unknown>;
}

/** People's files have comments and bare keys. The strict parser is far quicker on a large map. */
function parsed(text: string): unknown {
  for (const parser of [JSON, JSON5]) {
    try {
      return parser.parse(text);
    } catch {
      // The crate's reader will say where it is faulty.
    }
  }
  return undefined;
}

function snakeCase(word: string): string {
  return word.replace(/(?<=[a-z])(?=[A-Z])|[- ]/g, "_").toLowerCase();
}

/** An object as the crate reads it: keys and the format in any case, and `null` for no key. */
function topLevel(json: unknown): Dropped["keys"] | undefined {
  if (typeof json !== "object" || json === null || Array.isArray(json)) return undefined;
  const entries = Object.entries(json).filter(([, value]) => value !== null);
  const keys: Dropped["keys"] = Object.fromEntries(
    entries.map(([key, value]) => [snakeCase(key), value]),
  );
  return typeof keys.format === "string" ? { ...keys, format: snakeCase(keys.format) } : keys;
}

/** The reader that a file is meant for, which may then say what it lacks. */
function kindOf(text: string, keys: Dropped["keys"] | undefined): Dropped["kind"] {
  if (/^\s*</.test(text)) return /<map[\s>]/.test(text) ? "sample" : "part";
  if (!keys) return "tiles";
  const { format, type, tiles, ...rest } = keys;
  if (format === "canal_map" || format === "canal_region") return "map";
  if (format !== undefined) return format === "canal_config" ? "config" : "tiles";
  if (type === "map" || ("orientation" in rest && "layers" in rest)) return "sample";
  if (type === "tileset" || type === "template" || "tilewidth" in rest) return "part";
  if ("variants" in rest || "tileset" in rest) return "map";
  return typeof (tiles ?? rest.tile) === "object" ? "tiles" : "config";
}

async function dropped(file: File): Promise<Dropped> {
  const [name, bytes] = [file.name, await bytesOf(file)];
  if (file.type.startsWith("image/")) return { name, kind: "image", bytes, text: "", keys: {} };
  const text = new FileReaderSync().readAsText(file);
  const keys = topLevel(parsed(text));
  return { name, kind: kindOf(text, keys), bytes, text, keys: keys ?? {} };
}

/** A set that is built in goes by its name, which keeps links short. */
function choiceOf(set: canal.TileSet, name: string): TilesChoice {
  const text = set.toJson();
  const own = (JSON.parse(text) as canal.TileSetFile).name;
  const builtIn = canal.shipped().find((shipped) => shipped === own);
  return builtIn && tileSet(builtIn).toJson() === text ? builtIn : { name, text };
}

/** A browser is not told a file's folder, so each path that Tiled's files give is matched by name. */
function partsByPath(all: Dropped[]): canal.Files {
  const paths = all.flatMap(({ text }) => [
    ...text.matchAll(/\b(?:source|template)"?\s*[=:]\s*("[^"]*")/g),
  ]);
  const found = paths.flatMap(([, quoted = ""]) => {
    const path = quoted.slice(1, -1).replaceAll("\\/", "/");
    const part = all.find(({ kind, name }) => kind === "part" && name === fileName(path));
    return part ? [[path, part.text] as const] : [];
  });
  return Object.fromEntries(found);
}

/** The set that a config is for: one dropped with it, the built-in one that it names, or the one in use. */
function tilesFor({ keys }: Dropped, opened: CanalFiles, current: TilesChoice): TilesChoice {
  if (opened.tiles ?? typeof keys.tiles !== "string") return opened.tiles ?? current;
  const name = keys.tiles;
  if (canal.shipped().includes(name)) return name;
  if (typeof current !== "string") return current;
  throw refusal("missing", `it is for the tile set ${name}. Drop that file with it.`);
}

function readConfig(file: Dropped, tiles: TilesChoice): canal.Resolved {
  const isUnknown = ({ code, path }: Problem): boolean =>
    code === "unknown_key" && /^\$(\.[^.[]+|\[".*"\])$/.test(path);
  // Every key of a config is optional, so any object would pass for one.
  const refuseStranger = (problems: Problem[]): void => {
    const unknown = problems.filter(isUnknown);
    const count = Object.keys(file.keys).filter((key) => key !== "version").length;
    if ("format" in file.keys || 2 * unknown.length <= count) return;
    const misspelt = unknown.filter(({ suggestion }) => suggestion !== undefined);
    if (2 * misspelt.length <= unknown.length)
      throw refusal(
        "unknown_kind",
        "it is not a tile set, a config, a map, a Tiled map or a PNG image.",
      );
    throw new HexgamesError({
      code: "invalid",
      message: "",
      problems: unknown,
      rule: null,
      cells: [],
    });
  };
  let resolved: canal.Resolved;
  try {
    resolved = tileSet(tiles).resolve(file.bytes);
  } catch (error) {
    if (error instanceof HexgamesError) refuseStranger(error.problems);
    throw error;
  }
  refuseStranger(resolved.warnings);
  return resolved;
}

function askedBy({ keys }: Dropped, resolved: canal.Config, defaults: canal.Config): canal.Config {
  const lists = [...LISTS, "fields"].filter((key) => key in keys);
  const isAsked = ([key, value]: [string, unknown]): boolean =>
    ![...LISTS, "fields", "generator"].includes(key) &&
    !isSame(value, defaults[key as keyof canal.Config]);
  const written = [...lists, "use_defaults"].map((key) => [key, keys[key]]);
  const replace = Number(keys.version) < 3 ? lists : (keys.replace ?? []);
  return {
    ...Object.fromEntries([...Object.entries(resolved).filter(isAsked), ...written]),
    replace,
  } as canal.Config;
}

function read(file: Dropped, all: Dropped[], opened: CanalFiles, current: TilesChoice): void {
  const { name, bytes } = file;
  const samples = all.filter(({ kind }) => kind === "sample");
  const takeTiles = (set: canal.TileSet): void => {
    opened.tiles = choiceOf(set, name);
    opened.warnings.push(...set.warnings);
  };
  switch (file.kind) {
    case "image":
      lend(new canal.Artwork(), (trial) => trial.add(name, bytes));
      opened.images.set(name, bytes);
      break;
    case "part":
      if (samples.length > 0) break;
      throw refusal("unknown_kind", "it is no map. Drop a Tiled tile set together with its map.");
    case "sample":
      if (file === samples[0])
        lend(
          canal.learn(
            samples.map(({ text }) => text),
            partsByPath(all),
          ),
          takeTiles,
        );
      break;
    case "tiles":
      lend(new canal.TileSet(bytes), takeTiles);
      opened.map = undefined;
      break;
    case "map":
      lend(canal.Map.fromJson(bytes), (map) => {
        opened.tiles = lend(map.tileset(), (set) => choiceOf(set, name));
        opened.config = map.config;
        opened.map = { text: map.toJson(), isRegion: file.keys.format === "canal_region" };
      });
      break;
    case "config": {
      const tiles = tilesFor(file, opened, current);
      const { config, warnings } = readConfig(file, tiles);
      [opened.tiles, opened.config, opened.map] = [tiles, config, undefined];
      opened.asked = askedBy(file, config, tileSet(tiles).resolve().config);
      opened.warnings.push(...warnings);
    }
  }
}

/**
 * Reads any mix of a tile set, a config, a map, images, and Tiled maps to learn a set from. One faulty
 * file refuses them all.
 */
export async function openCanalFiles(input: {
  files: File[];
  tiles: TilesChoice;
}): Promise<CanalFiles> {
  const opened: CanalFiles = { images: new Map(), warnings: [] };
  const all = await Promise.all(input.files.map(dropped));
  for (const file of all.toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))) {
    try {
      read(file, all, opened, input.tiles);
    } catch (error) {
      throw notOpened(file.name, error);
    }
  }
  // Whatever is solved from here on is solved by this release.
  if (opened.config) opened.config = { ...opened.config, generator: undefined };
  return opened;
}
