// The entry "hexgames/knights".

import { engine } from "./knights/engine.js";
import type { Wasm } from "./engine.js";

export * from "./knights/index.js";
export * from "./shared.js";

/** Loads the game, from beside this file unless told where. Await it before any call. */
export function init(wasm?: Wasm): Promise<void> {
  return engine.init(wasm ?? new URL("./wasm/knights_bg.wasm", import.meta.url));
}
