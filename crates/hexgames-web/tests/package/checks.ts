// What the script of hexgames-calls needs. `cargo xtask web` writes it, and it follows this file.

import { deepStrictEqual, throws } from "node:assert";

import { canal, eclipse, HexgamesError, knights } from "hexgames";

export { canal, eclipse, knights };

export const go_on = (): void => undefined;
export const cancel = (): boolean => false;
export const bot = (view: knights.OpenView): knights.Command =>
  view.legalCommands().at(-1) ?? { type: "end_turn" };

/** The compiler refuses an `expected` with a key that the result's type lacks, or needs. */
export function same<T>(line: number, found: T, expected: NoInfer<T>): T {
  deepStrictEqual(found, expected, `script.txt:${line}`);
  return found;
}

type Digestible = string | Uint8Array | canal.TiledExport | undefined;

function bytes(value: Digestible): Uint8Array {
  if (value instanceof Uint8Array) return value;
  if (typeof value !== "object") return Buffer.from(value ?? "");
  return Buffer.concat([value.map, ...Object.entries(value.sheets).flat()].map(bytes));
}

export function digested<T extends Digestible>(line: number, found: T, expected: number): T {
  const digest = bytes(found).reduce((hash, it) => Math.imul(hash ^ it, 16777619), 2166136261);
  same(line, digest >>> 0, expected);
  return found;
}

export function refused(line: number, call: () => unknown, code: string): void {
  const isRight = (error: unknown): boolean =>
    error instanceof HexgamesError && error.code === code;
  throws(call, isRight, `script.txt:${line}`);
}
