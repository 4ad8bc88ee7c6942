// The entry "hexgames" everywhere else. The WebAssembly is inside the scripts, so that it needs no
// `await` and no file that a bundler must find. A bundler leaves out each game that is not used.

import type { Engine } from "./engine.js";
import { engine as canalEngine } from "./canal/engine.js";
import * as canalCalls from "./canal/index.js";
import canalWasm from "./wasm/canal_base64.js";
import { engine as eclipseEngine } from "./eclipse/engine.js";
import * as eclipseCalls from "./eclipse/index.js";
import eclipseWasm from "./wasm/eclipse_base64.js";
import { inflated } from "./inflate.js";
import { engine as knightsEngine } from "./knights/engine.js";
import * as knightsCalls from "./knights/index.js";
import knightsWasm from "./wasm/knights_base64.js";

function embedded<T>(calls: T, engine: Engine, base64: string): T {
  engine.embed(() => inflated(base64));
  return calls;
}

export const canal = /* @__PURE__ */ embedded(canalCalls, canalEngine, canalWasm);
export const eclipse = /* @__PURE__ */ embedded(eclipseCalls, eclipseEngine, eclipseWasm);
export const knights = /* @__PURE__ */ embedded(knightsCalls, knightsEngine, knightsWasm);
export * from "./shared.js";
