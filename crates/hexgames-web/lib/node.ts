// The entry "hexgames" in Node. Each game is read at its first call.

import { readFileSync } from "node:fs";

import { engine as canal } from "./canal/engine.js";
import { engine as eclipse } from "./eclipse/engine.js";
import { engine as knights } from "./knights/engine.js";

for (const [name, engine] of Object.entries({ canal, eclipse, knights })) {
  engine.embed(() => readFileSync(new URL(`./wasm/${name}_bg.wasm`, import.meta.url)));
}

export * as canal from "./canal/index.js";
export * as eclipse from "./eclipse/index.js";
export * as knights from "./knights/index.js";
export * from "./shared.js";
