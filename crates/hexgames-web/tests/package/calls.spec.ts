import { pathToFileURL } from "node:url";

import { expect, test } from "@playwright/test";

import { PACKAGE } from "../../scripts/places.js";
import { native } from "../support/native.js";

const { canal, eclipse, HexgamesError, knights } = (await import(
  `${pathToFileURL(PACKAGE).href}/node.js`
)) as typeof import("hexgames");

function refusal(call: () => unknown) {
  try {
    call();
  } catch (error) {
    if (error instanceof HexgamesError) return error;
    throw error;
  }
  throw new Error("it was not refused");
}

function problems(call: () => unknown) {
  return refusal(call).problems.map(({ path, code }) => `${path} ${code}`);
}

function first<T>([item]: T[]) {
  if (item === undefined) throw new Error("the list is empty");
  return item;
}

test("bad input gives every problem with its path and code", () => {
  const config = { width: 0, pins: [{ q: 0, r: 0, tile: "bassin" }] };
  expect(problems(() => canal.generate("waterways", config))).toEqual([
    "$.width out_of_range",
    "$.pins[0].tile unknown_name",
  ]);
  expect(refusal(() => canal.generate("waterway")).problems).toMatchObject([
    { suggestion: "waterways" },
  ]);
  expect(problems(() => canal.generate("v0", { seed: NaN }))).toEqual(["$.seed wrong_type"]);
  expect(problems(() => canal.generate(new Uint8Array(17 << 20)))).toEqual(["$ too_large"]);
  expect(problems(() => new eclipse.Galaxy("{"))).toEqual(["$ syntax"]);
  expect(canal.generate("v0", '{"widht": 8}').warnings).toMatchObject([
    { code: "unknown_key", suggestion: "width" },
  ]);
});

test("a warning that no object keeps goes to the console", () => {
  const [warn, told] = [console.warn, [] as unknown[]];
  console.warn = (line) => told.push(line);
  try {
    new knights.Battle().submit('{"type": "end_turn", "unit": 1}');
  } finally {
    console.warn = warn;
  }
  expect(told).toEqual([expect.stringContaining("$.unit")]);
});

test("no argument is coerced, and a refusal leaves its object whole", () => {
  const [battle, galaxy, world] = [
    new knights.Battle(),
    new eclipse.Galaxy(),
    new canal.World("countryside"),
  ];
  const before = [battle.toJson(), galaxy.toJson()];
  for (const odd of [-1, 1.5, NaN, 2 ** 70, "x", {}, [], true] as never[]) {
    const calls = [
      () => battle.view(odd),
      () => battle.route(odd, odd),
      () => battle.submit(odd),
      () => battle.imagine(1, odd),
      () => new knights.Ai(odd),
      () => galaxy.legalActions(odd),
      () => galaxy.apply(odd),
      () => galaxy.deal(odd),
      () => world.region(0, 0, odd, 1),
      () => world.region(0, 0, 1, 1).toSvg({ hexSize: odd }),
    ];
    for (const call of calls) expect(refusal(call).code, String(call)).toBe("invalid");
  }
  expect(refusal(() => battle.submit({ type: "attack", unit: 1, target: 9 })).code).toBe(
    "no_such_target",
  );
  expect(refusal(() => galaxy.legalActions(6)).message).toContain("player 6");
  expect([battle.toJson(), galaxy.toJson()]).toEqual(before);
});

test("an impossible map names its rule and its cell", () => {
  const config = {
    width: 4,
    height: 4,
    pins: [{ q: 0, r: 0, tile: "basin", rotation: 3 }],
    entry_port: { q: 3, r: 0, direction: "east" },
    exit_port: { q: -1, r: 2, direction: "west" },
  } as const;
  expect(refusal(() => canal.generate("waterways", JSON.stringify(config)))).toMatchObject({
    code: "impossible",
    rule: "disallow_unassigned_boundary_water",
    cells: [{ q: 0, r: 0 }],
  });
});

test("progress can cancel a solve, or throw out of it", () => {
  const [tiles, stages] = [new canal.TileSet("countryside"), new Set<string>()];
  canal.generate(tiles, {}, ({ stage }) => stages.add(stage));
  expect(stages).toContain("filling");
  expect(refusal(() => canal.generate(tiles, {}, () => false)).code).toBe("cancelled");
  expect(() =>
    canal.generate(tiles, {}, () => {
      throw new RangeError("mine");
    }),
  ).toThrow(RangeError);
  tiles.free();
});

test("a large seed comes back whole", () => {
  const map = canal.generate("v0", { seed: 2n ** 64n - 1n });
  expect(canal.generate("v0", map.config).toJson()).toBe(map.toJson());
});

test("a number that may have been rounded is no seed", () => {
  expect(problems(() => canal.generate("v0", { seed: 2 ** 63 }))).toEqual(["$.seed out_of_range"]);
  expect(problems(() => new knights.Battle(null, 2 ** 53))).toEqual(["$ out_of_range"]);
  const text = canal.generate("v0", { seed: 2n ** 63n + 1n }).toJson();
  const file = JSON.parse(text) as { config: { seed: unknown } };
  expect(canal.Map.fromJson(file as never).toJson()).toBe(text);
  file.config.seed = Number(file.config.seed);
  expect(problems(() => canal.Map.fromJson(file as never))).toEqual(["$.config.seed out_of_range"]);
});

test("a galaxy and a battle take a seed from the system, and tell it", () => {
  const [galaxy, battle] = [new eclipse.Galaxy(), new knights.Battle()];
  expect(new eclipse.Galaxy().seed).not.toBe(galaxy.seed);
  expect(new knights.Battle().seed).not.toBe(battle.seed);
  expect(new eclipse.Galaxy({}, galaxy.seed).toJson()).toBe(galaxy.toJson());
  expect(new knights.Battle(null, battle.seed).toJson()).toBe(battle.toJson());
});

test("an object that is freed, busy or of another game is refused", () => {
  const [tiles, battle] = [new canal.TileSet("v0"), new knights.Battle()];
  expect(canal.generate(tiles, {}, () => tiles.free()).cellCount).toBeGreaterThan(0);
  tiles.free();
  expect(refusal(() => tiles.lint()).code).toBe("freed");
  expect(refusal(() => canal.generate(tiles)).code).toBe("freed");
  expect(refusal(() => canal.generate(battle as never)).code).toBe("invalid");
  expect(refusal(() => battle.playTurn(() => first(battle.legalCommands()))).code).toBe("busy");
  expect(problems(() => battle.playTurn(() => 5 as never))).toEqual(["$ wrong_type"]);
  battle.playTurn(
    (view) => (canal.generate("v0", {}, () => true), view.legalCommands().at(-1) ?? ""),
  );
  expect(battle.currentPlayer).toBe(2);
  expect(battle).toBeInstanceOf(knights.Battle);
  expect(structuredClone(battle.view(1))).toStrictEqual(battle.openView(1).data());
});

test("a galaxy answers as the commands do, and undoes", () => {
  const galaxy = new eclipse.Galaxy({ players: 4 }, 1);
  const start = galaxy.toJson();
  expect(galaxy.legalActions(1)).toEqual(
    JSON.parse(native("eclipse-map actions - --player 1", start)),
  );
  const { cell } = first(galaxy.explorableZones(1));
  expect(
    first(JSON.parse(native("eclipse-map odds - --player 1", start)) as unknown[]),
  ).toMatchObject({ ...galaxy.exploreOdds(1, cell) });
  expect(galaxy.reach(1, { q: 2, r: 0 })).toMatchObject([{ moves: 0, route: [{ q: 2, r: 0 }] }]);
  expect(galaxy.deal(5).view()).toEqual(galaxy.view());
  expect(galaxy.deal(5).toJson()).not.toBe(start);
  expect(galaxy.apply({ type: "explore", player: 1, zone: cell }).drawn).toEqual(
    galaxy.view().hand?.tiles,
  );
  expect(galaxy.undo()).toMatchObject({ type: "explore" });
  expect([galaxy.undo(), galaxy.toJson()]).toEqual([null, start]);
});

test("a battle hides what a player has not seen, and its copies go their own way", () => {
  const battle = new knights.Battle(null, 1);
  expect(battle.view(1).units.map(({ player }) => player)).not.toContain(2);
  const guess = battle.imagine(1, 7);
  expect(guess.state().units).toHaveLength(battle.state().units.length);
  expect(guess.state()).not.toEqual(battle.state());
  guess.copy().apply({ type: "end_turn" });
  battle.copy().submit({ type: "end_turn" });
  expect([guess.currentPlayer, battle.currentPlayer]).toEqual([1, 1]);

  const { to, cost } = first(battle.reach(1));
  expect(battle.submit({ type: "move", unit: 1, to })).toMatchObject([{ type: "moved", cost }]);
  expect([battle.events(1).length, battle.events(2).length]).toEqual([1, 0]);
  expect(knights.Battle.fromJson(battle.toJson()).state()).toEqual(battle.state());
});
