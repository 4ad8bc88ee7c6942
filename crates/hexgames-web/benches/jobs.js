// The jobs of benches/features/jobs.rs, from Node. The first argument is the package's node.js.

import console from "node:console";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const [entry, folder] = process.argv.slice(2);
const { canal, eclipse, knights } = await import(pathToFileURL(entry));
const read = (name) => readFileSync(join(folder, name), "utf8");

/** Between tasks, the collector frees the objects of the last run. */
async function time(name, job) {
  const [began, runs] = [performance.now(), []];
  while (runs.length < 3 || performance.now() - began < 200) {
    const started = performance.now();
    job();
    runs.push(performance.now() - started);
    await setImmediate();
  }
  console.log(`${name}\t${Math.min(...runs) / 1000}`);
}

function canalJobs() {
  const [tiles, config, text] = ["tiles.json", "config.json", "map.json"].map(read);
  const [pins, sample] = ["pins.json", "sample.tmx"].map(read);
  const [width, height] = read("window.txt").split(" ").map(Number);
  const [make, map] = [() => canal.generate(tiles, config), () => canal.Map.fromJson(text)];
  const area = { around: { q: 8, r: 9 }, radius: 5 };
  const world = () => new canal.World(tiles, { seed: 41 });
  const turns = (cells) => cells.reduce((sum, cell) => sum + cell.rotation, 0);
  return {
    "make a map": () => make().toJson(),
    "make a map and read its cells": () => turns(make().cells()),
    "read a map": map,
    "draw a map as SVG": () => map().toSvg(),
    "draw a map as PNG": () => map().toPng(),
    "export to Tiled": () => map().toTiled(),
    "export placements": () => map().toPlacements(),
    "mend a map": () => map().mend(pins).map().toJson(),
    "regenerate an area": () => map().regenerate(area, 2).toJson(),
    "make a world's window": () => world().region(0, 0, width, height).toJson(),
    "solve a batch of 3": () => new canal.Solver(tiles, config).batch({ first: 1, last: 3 }),
    "lint a tile set": () => new canal.TileSet(tiles).lint(),
    "learn a tile set": () => canal.learn([sample]).toJson(),
  };
}

function eclipseJobs() {
  const [setup, opening] = ["setup.json", "opening.json"].map(read);
  const [text, fight] = ["galaxy.json", "fight.json"].map(read);
  const galaxy = () => eclipse.Galaxy.fromJson(text);
  return {
    "explore a galaxy": () => {
      const made = new eclipse.Galaxy(setup, 41);
      made.simulate(41);
      return made.toJson();
    },
    "read a galaxy": galaxy,
    "list legal actions": () => galaxy().legalActions(1),
    "give the odds of exploring": () => eclipse.Galaxy.fromJson(opening).prospects({ player: 1 }),
    "draw a galaxy": () => galaxy().toSvg(),
    "give the odds of a battle": () => eclipse.battleOdds(fight),
  };
}

function knightsJobs() {
  const [scenario, save, sample] = ["scenario.json", "save.json", "sample.tmx"].map(read);
  const [start, saved] = [
    () => new knights.Battle(scenario, 41),
    () => knights.Battle.fromJson(save),
  ];
  const seeds = { first: 1, last: 1 };
  return {
    "play a battle out": () => {
      const battle = start();
      battle.playOut();
      return battle.toJson();
    },
    "start a battle and list its commands": () => start().legalCommands(),
    "read a save": saved,
    "draw a battle": () => saved().toSvg(),
    "write a replay page": () => saved().toHtml(),
    "play a tournament of 2": () => knights.tournament("greedy", "greedy", seeds, scenario),
    "import a board from Tiled": () => knights.Scenario.fromTiled(sample).toJson(),
  };
}

if (folder) {
  const jobs = { ...canalJobs(), ...eclipseJobs(), ...knightsJobs() };
  for (const [name, job] of Object.entries(jobs)) await time(name, job);
} else {
  new canal.TileSet("v0").lint();
}
