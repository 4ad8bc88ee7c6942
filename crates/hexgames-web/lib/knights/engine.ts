import { Engine } from "../engine.js";
import * as glue from "../wasm/knights.js";

export const engine = new Engine(glue);
