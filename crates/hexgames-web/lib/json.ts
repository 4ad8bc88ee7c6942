import { invalid } from "./error.js";

/** A file: its value, its text or its bytes. Text and bytes are read as the commands read files. */
export type Source<T> = T | string | Uint8Array;

/** 0 to 2⁶⁴ − 1. Past 2⁵³ − 1, give a bigint or its digits. */
export type Seed = number | bigint | string;

/** A number that need not be whole. In these types, a plain `number` is. */
export type Real = number;

/** The text of each file that a Tiled map names, by its path from the map's own. */
export type Files = Record<string, string>;

/** A hex in axial coordinates. */
export interface Cell {
  q: number;
  r: number;
}

/** A side of a hex. */
export type Direction = "east" | "north_east" | "north_west" | "west" | "south_west" | "south_east";

/** The keys whose numbers are seeds. The empty one is an argument's own. */
const SEEDS = new Set(["", "seed", "first", "last"]);

/** The path from `root` to the value under `key` in `holder`. */
function pathTo(root: unknown, holder: unknown, key: string): string | undefined {
  if (typeof root !== "object" || root === null) return undefined;
  const step = (name: string): string => (Array.isArray(root) ? `[${name}]` : `.${name}`);
  if (root === holder) return step(key);
  for (const [name, inner] of Object.entries(root)) {
    const rest = pathTo(inner, holder, key);
    if (rest !== undefined) return step(name) + rest;
  }
  return undefined;
}

/** @internal Every value crosses as JSON, so that the crates check it and nothing is coerced. */
export function stringified(root: unknown): string {
  if (Number.isSafeInteger(root)) return String(root);
  // `JSON.stringify` would throw on a bigint, and would turn NaN into a key that was left out.
  function spell(this: unknown, key: string, value: unknown): unknown {
    if (typeof value === "bigint") return String(value);
    if (typeof value !== "number") return value;
    if (!Number.isFinite(value)) return String(value);
    if (value > Number.MAX_SAFE_INTEGER && SEEDS.has(key)) {
      const message = `${value} is past 2^53 - 1, and may have been rounded; give a seed as a bigint or as its digits`;
      throw invalid("out_of_range", `$${pathTo(root, this, key) ?? ""}`, message);
    }
    return value;
  }
  if (typeof root === "symbol") throw invalid("wrong_type", "$", "a symbol has no JSON");
  return JSON.stringify(root, spell);
}

/** @internal */
export function parsed(json: unknown): unknown {
  return json === undefined ? null : JSON.parse(json as string);
}

/** @internal The values of some options, in the order of their names. */
export function named(options: unknown, names: string[]): unknown[] {
  if (typeof (options ?? {}) !== "object") {
    throw invalid("wrong_type", "$", "options: expected an object");
  }
  const given = (options ?? {}) as Record<string, unknown>;
  const unknown = Object.keys(given).find((key) => !names.includes(key));
  if (unknown !== undefined) {
    throw invalid("unknown_key", `$.${unknown}`, `options: expected one of ${names.join(", ")}`);
  }
  return names.map((name) => given[name]);
}
