export { HexgamesError, type Problem, type Refusal } from "./error.js";
export type { Cell, Direction, Seed, Source } from "./json.js";
