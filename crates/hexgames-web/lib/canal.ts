// The entry "hexgames/canal".

import { engine } from "./canal/engine.js";
import type { Wasm } from "./engine.js";

export * from "./canal/index.js";
export * from "./shared.js";

/**
 * Loads the game, from beside this file unless told where. Await it before any call.
 *
 * For `toPng`, `toTiled`, `editsFromTiled`, `learn` and `Artwork`, give it `hexgames/canal-art.wasm`.
 */
export function init(wasm?: Wasm): Promise<void> {
  return engine.init(wasm ?? new URL("./wasm/canal_small_bg.wasm", import.meta.url));
}
