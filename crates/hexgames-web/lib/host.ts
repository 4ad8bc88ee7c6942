// What the WebAssembly calls. `src/host.rs` declares it.

import { HexgamesError, type Problem, type Refusal } from "./error.js";

/** The functions of one call. Each gives whether to go on. */
export interface Callbacks {
  progress(place: number, json: string): boolean;
  choose(place: number, view: number): boolean;
  /** What one of them threw. It is thrown on once Rust has cleared up. */
  thrown?: unknown;
}

/** Those of the innermost call that has any. */
export const current: { callbacks?: Callbacks } = {};

function guarded(work: (callbacks: Callbacks) => boolean): boolean {
  const { callbacks } = current;
  if (!callbacks || "thrown" in callbacks) return false;
  try {
    return work(callbacks);
  } catch (error) {
    callbacks.thrown = error;
    return false;
  }
}

export function progress(place: number, json: string): boolean {
  return guarded((callbacks) => callbacks.progress(place, json));
}

export function choose(place: number, view: number): boolean {
  return guarded((callbacks) => callbacks.choose(place, view));
}

export function systemSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0] as bigint;
}

export function refuse(json: string): HexgamesError {
  return new HexgamesError(JSON.parse(json) as Refusal);
}

export function warn(json: string): void {
  for (const { path, message } of JSON.parse(json) as Problem[]) {
    console.warn(`hexgames: ${path}: ${message}`);
  }
}
