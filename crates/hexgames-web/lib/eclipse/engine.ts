import { Engine } from "../engine.js";
import * as glue from "../wasm/eclipse.js";

export const engine = new Engine(glue);
