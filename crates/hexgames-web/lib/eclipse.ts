// The entry "hexgames/eclipse".

import { engine } from "./eclipse/engine.js";
import type { Wasm } from "./engine.js";

export * from "./eclipse/index.js";
export * from "./shared.js";

/** Loads the game, from beside this file unless told where. Await it before any call. */
export function init(wasm?: Wasm): Promise<void> {
  return engine.init(wasm ?? new URL("./wasm/eclipse_bg.wasm", import.meta.url));
}
