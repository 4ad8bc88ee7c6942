// A user's program. It is compiled against the installed package, and prints what it makes under
// the native command that must make the same.

import { canal, eclipse, HexgamesError, knights } from "hexgames";

const made: { command: string; input?: string; text: string }[] = [];

const SEEDS = [1, 2 ** 32 + 5, 2n ** 64n - 1n];
const STEERED: canal.Config = {
  width: 28,
  height: 18,
  waypoints: [{ q: 4, r: 12 }],
  min_path_length: 30,
  pins: [{ q: 9, r: 5, tile: "#wet", rotation: "any" }],
  biomes: [
    { noise: { size: 9, share: 0.3 }, multipliers: { "#dry": 2.5 } },
    { around: { q: 16, r: 4 }, radius: 2, never: ["#wet"] },
  ],
};

for (const seed of SEEDS) {
  const requests: [string, canal.Config][] = [
    ...canal.shipped().map((tiles): [string, canal.Config] => [tiles, { seed }]),
    ["countryside", { ...STEERED, seed }],
    ["countryside", { width: 96, height: 64, wrap: "east_west", seed }],
    ["waterways", { radius: 12, strategy: "grown", counts: [{ tile: "basin", min: 3 }], seed }],
    [
      "v0",
      {
        width: 9,
        height: 6,
        strategy: "baseline",
        require_entry_exit_path: false,
        require_single_water_component: false,
        disallow_unassigned_boundary_water: false,
        seed,
      },
    ],
  ];
  for (const [tiles, config] of requests) {
    const input = JSON.stringify({ ...config, seed: String(seed) });
    made.push({
      command: `canal-wfc generate --tiles ${tiles} --config -`,
      input,
      text: canal.generate(tiles, config).toJson(),
    });
  }

  const map = canal.generate("countryside", { seed });
  const patched = map.regenerate({ around: { q: 8, r: 8 }, radius: 4 }, seed);
  made.push({
    command: `canal-wfc regenerate - --around 8,8 --radius 4 --seed ${seed}`,
    input: map.toJson(),
    text: patched.toJson(),
  });

  for (const [players, edition] of [
    [2, "new_dawn"],
    [6, "second_dawn"],
  ] as const) {
    const galaxy = new eclipse.Galaxy({ players, edition }, seed);
    galaxy.simulate(seed);
    made.push({
      command: `eclipse-map simulate --players ${players} --edition ${edition} --seed ${seed}`,
      text: galaxy.toJson(),
    });
  }
}

const world = new canal.World("countryside", { seed: 2n ** 40n });
for (const [x, y] of [
  [-20, -21],
  [50_000_001, -70_000_000],
] as const) {
  made.push({
    command: `canal-wfc world --tiles countryside --seed ${2n ** 40n} --from=${x},${y} --size 24x24`,
    text: world.region(x, y, 24, 24).toJson(),
  });
}

for (const [index, name] of knights.shipped().entries()) {
  const [seed = 1, red] = [SEEDS[index % 3], index % 2 ? "random" : "greedy"] as const;
  const battle = new knights.Battle(name, seed);
  battle.setSeats("greedy", red);
  battle.playOut("greedy", red);
  made.push({
    command: `knights-tactics run - --seed ${seed} --p2 ${red} --save -`,
    input: new knights.Scenario(name).toJson(),
    text: battle.toJson(),
  });
}

const searched = new knights.Battle("charge", 7);
searched.setSeats("search", "greedy");
searched.playOut("search", "greedy");
made.push({
  command: "knights-tactics run --showcase charge --seed 7 --p1 search --save -",
  text: searched.toJson(),
});

try {
  // @ts-expect-error The types must refuse what the crate does.
  canal.generate("countryside", { shape: "square" });
} catch (error) {
  if (!(error instanceof HexgamesError)) throw error;
}

console.log(JSON.stringify(made));
