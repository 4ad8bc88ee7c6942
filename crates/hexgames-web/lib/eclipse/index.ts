export * from "./calls.js";
export type * from "./types.js";
