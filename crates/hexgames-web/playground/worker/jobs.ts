// Everything that a page can ask. A job is given the whole recipe of the user's work, so the worker
// holds nothing but caches, and can be ended at any moment.

import { init as initCanal } from "hexgames/canal";
import { init as initEclipse } from "hexgames/eclipse";
import { init as initKnights } from "hexgames/knights";

import * as knightsJobs from "./battle.js";
import { exportMap, solve } from "./canal-map.js";
import { describeTiles, drawTiles, openCanalFiles } from "./canal-tiles.js";
import { exportRegion, inspectCell, makeWorld, worldPiece } from "./canal-world.js";
import * as eclipseJobs from "./galaxy.js";

const canalJobs = {
  describeTiles,
  drawTiles,
  openCanalFiles,
  solve,
  exportMap,
  makeWorld,
  worldPiece,
  inspectCell,
  exportRegion,
};

export const jobs = { ...canalJobs, ...knightsJobs, ...eclipseJobs };

/** Loads the game that a job needs, so that a page fetches no other. */
export function prepare(job: keyof typeof jobs): Promise<void> {
  if (job in canalJobs) return initCanal();
  return job in knightsJobs ? initKnights() : initEclipse();
}
