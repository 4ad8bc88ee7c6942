// Everything that a page can ask. A job is given the whole recipe of the user's work, so the worker
// holds nothing but caches, and can be ended at any moment.

import { init as initCanal } from "hexgames/canal";
import { init as initEclipse } from "hexgames/eclipse";
import { init as initKnights } from "hexgames/knights";

import * as knightsJobs from "./battle.js";
import { openCanalFiles } from "./canal-files.js";
import { fitConfig } from "./canal-fit.js";
import { battlefield, exportMap, solve } from "./canal-map.js";
import { describeTiles, drawTiles } from "./canal-tiles.js";
import { exportRegion, inspectCell, makeWorld, worldFiles, worldPiece } from "./canal-world.js";
import * as eclipseJobs from "./galaxy.js";

const canalJobs = {
  describeTiles,
  drawTiles,
  openCanalFiles,
  fitConfig,
  solve,
  battlefield,
  exportMap,
  makeWorld,
  worldPiece,
  inspectCell,
  exportRegion,
  worldFiles,
};

export const jobs = { ...canalJobs, ...knightsJobs, ...eclipseJobs };

/** Loads the game that a job needs, so that a page fetches no other. */
export function prepare(job: keyof typeof jobs): Promise<void> {
  // The full module, which draws and reads images.
  if (job in canalJobs) return initCanal(new URL("wasm/canal_bg.wasm", import.meta.url));
  return job in knightsJobs ? initKnights() : initEclipse();
}
