import { Engine } from "../engine.js";
import * as glue from "../wasm/canal.js";

export const engine = new Engine(glue);
