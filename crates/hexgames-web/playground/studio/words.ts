// The crate speaks of a config's keys. The pages speak of what is on them.

import type { canal, Cell, Problem, Refusal } from "hexgames";

import type { Worded } from "../shell/controls.js";
import { nameOf, same, stepsApart, toOffset } from "../stage/geometry.js";

export const SWITCHES = {
  require_entry_exit_path: "A route leads from an entry to an exit",
  require_single_water_component: "All water is one body",
  disallow_unassigned_boundary_water: "Waterways and passages leave only at ports",
  auto_select_boundary_ports: "Choose the ports that I do not place",
} as const;

/** The label of the control that sets each key. */
const LABELS: Partial<Record<string, string>> = {
  ...SWITCHES,
  max_attempts: "Attempts",
  min_path_length: "Route at least",
  max_path_length: "Route at most",
  levels: "Levels",
  wrap: "Edges join",
};

const PHRASES: Partial<Record<string, string>> = {
  entry_port: "entry",
  exit_port: "exit",
  path_counts: "counts along the route",
  path_sockets: "sockets of the route",
  drains_to: "those that it must drain to",
};

/** The key of a config that a problem's path is in, and the place in its list. */
export function entryAt(path: string): { key: string; index?: number } {
  const [, key = "", index] = /^\$\.(\w+)(?:\[(\d+)\])?/.exec(path) ?? [];
  return { key, index: index === undefined ? undefined : Number(index) };
}

export function nameOfArea({ name }: canal.Biome, index: number): string {
  return name ?? `Area ${index + 1}`;
}

function nameOfEntry({ key, index }: ReturnType<typeof entryAt>, config: canal.Config): string {
  const at = index ?? -1;
  const [pin, area, count] = [config.pins?.[at], config.biomes?.[at], config.counts?.[at]];
  if (key === "pins" && pin) return `the pin of ${pin.tile} at ${nameOf(pin)}`;
  if (key === "biomes" && area) return `the area “${nameOfArea(area, at)}”`;
  if (key === "counts" && count)
    return `the count of ${count.tile ?? count.tiles?.join(" + ") ?? ""}`;
  if (key === "biomes") return "areas";
  const name = LABELS[key] ?? PHRASES[key] ?? key.replaceAll("_", " ");
  return index === undefined ? name : `${name.replace(/s$/, "")} ${index + 1}`;
}

function capitalised(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase());
}

function inPageWords(message: string, config: canal.Config): string {
  const reworded = (text: string): string =>
    text
      .replace(/ \(--[^)]*\)/g, "")
      .replace(/\bimpossible: /g, "")
      .replace(/^out of budget after/, "no map was found in")
      .replace(" while only/never is on", "")
      .replace("a biome's only or never", "an area")
      .replace(/\ba biome/g, "an area")
      .replace(/\bbiome/g, "area")
      .replace("waypoints needs", "a waypoint needs")
      .replace("lint the set to see which", "Tiles shows which")
      .replace(/\((-?\d+), (-?\d+)\)/g, "$1,$2")
      .replace(/\b([a-z_]+)\[(\d+)\]/g, (_, key: string, index: string) =>
        nameOfEntry({ key, index: Number(index) }, config),
      )
      .replace(/\b[a-z]+(?:_[a-z]+)+\b/g, (key) =>
        LABELS[key] ? `“${LABELS[key]}”` : (PHRASES[key] ?? key.replaceAll("_", " ")),
      );
  // The user's own names are in quotes, and stay as they are.
  return message.replace(
    /("(?:[^"\\]|\\.)*")|[^"]+/g,
    (text, quoted?: string) => quoted ?? reworded(text),
  );
}

export function worded(problem: Problem, config: canal.Config): Worded {
  const place = capitalised(nameOfEntry(entryAt(problem.path), config));
  return { ...problem, line: undefined, place, message: inPageWords(problem.message, config) };
}

/** Whether an area that is drawn on the map is drawn over a cell. */
function isDrawnOver({ cells, around, radius = 0, from, to }: canal.Biome, cell: Cell): boolean {
  if (cells) return cells.some((other) => same(other, cell));
  if (around) return stepsApart(around, cell) <= radius;
  if (!from || !to) return false;
  const [a, b, at] = [toOffset(from), toOffset(to), toOffset(cell)];
  return (at.x - a.x) * (at.x - b.x) <= 0 && (at.y - a.y) * (at.y - b.y) <= 0;
}

/** What the user has asked for at some cells, and the pins beside them. */
function requestsAt(cells: Cell[], config: canal.Config): string {
  const { pins = [], waypoints = [], biomes = [] } = config;
  const isWithin = (steps: number, at?: Cell | null): boolean =>
    !!at && cells.some((cell) => stepsApart(cell, at) <= steps);
  const named = <T>(key: string, list: T[], test: (entry: T) => boolean): string[] =>
    list.flatMap((entry, index) => (test(entry) ? [nameOfEntry({ key, index }, config)] : []));
  const bars = (area: canal.Biome): boolean => !!area.only || !!area.never?.length;
  const here = [
    ...named("pins", pins, (pin) => isWithin(1, pin)),
    ...named("waypoints", waypoints, (cell) => isWithin(0, cell)),
    ...(isWithin(0, config.entry_port) ? ["the entry"] : []),
    ...(isWithin(0, config.exit_port) ? ["the exit"] : []),
    ...named(
      "biomes",
      biomes,
      (area) => bars(area) && cells.some((cell) => isDrawnOver(area, cell)),
    ),
  ];
  const perhaps = named("biomes", biomes, (area) => bars(area) && !!(area.noise ?? area.where));
  const list = (lead: string, names: string[], type: Intl.ListFormatType): string =>
    names.length > 0 ? ` ${lead} ${new Intl.ListFormat("en-GB", { type }).format(names)}.` : "";
  const unseen = cells.length > 0 && here.length < 2 ? perhaps : [];
  return list("At odds there:", here, "conjunction") + list("It may lie in", unseen, "disjunction");
}

/** The cells of the pins, holes, waypoints and ports that problems name. */
function cellsNamed(problems: Problem[], config: canal.Config): Cell[] {
  return problems.flatMap(({ path }) => {
    const { key, index = -1 } = entryAt(path);
    if (key === "entry_port" || key === "exit_port") return config[key] ?? [];
    return key === "pins" || key === "holes" || key === "waypoints"
      ? (config[key]?.[index] ?? [])
      : [];
  });
}

export function reworded(refusal: Refusal, config: canal.Config): Refusal {
  const { problems } = refusal;
  // A world names the cell only in its message.
  const said = [...refusal.message.matchAll(/\((-?\d+), (-?\d+)\)/g)];
  const cells =
    refusal.cells.length > 0
      ? refusal.cells
      : said.map(([, q, r]) => ({ q: Number(q), r: Number(r) }));
  if (/^(cancelled|broken)$/.test(refusal.code)) return refusal;
  if (problems.length > 0) {
    return {
      ...refusal,
      message: "That cannot be done.",
      problems: problems.map((problem) => worded(problem, config)),
      cells: [...cells, ...cellsNamed(problems, config)],
    };
  }
  const sentence = capitalised(inPageWords(refusal.message, config)).replace(/\.?$/, ".");
  return { ...refusal, cells, message: sentence + requestsAt(cells, config) };
}
