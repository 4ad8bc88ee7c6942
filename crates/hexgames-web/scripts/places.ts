import { join, resolve } from "node:path";

export const CRATE = resolve(import.meta.dirname, "..");
export const ROOT = resolve(CRATE, "../..");
export const PACKAGE = join(ROOT, "target/npm");
export const PLAYGROUND = join(ROOT, "target/playground");
export const GAMES = ["canal", "eclipse", "knights"];
export const TSC = join(CRATE, "node_modules/typescript/bin/tsc");
