// Builds the playground in target/playground/: static files that name each other by relative paths.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { build } from "esbuild";

import { canal, eclipse, knights } from "../lib/node.js";
import { CRATE, GAMES, PACKAGE, PLAYGROUND } from "./places.js";

const SOURCE = join(CRATE, "playground");
const TOOLS = {
  studio: "Canal studio",
  world: "Endless world",
  battle: "Battle",
  galaxy: "Galaxy",
};

/** An SVG cut down to a box around its origin. */
function cropped(svg: string, [x, y, width, height]: [number, number, number, number]): string {
  const frame = `width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}"`;
  return svg.replace(/width="[^"]*" height="[^"]*" viewBox="[^"]*"/, frame);
}

/** The home page's pictures are drawn now, so that it needs no WebAssembly. */
function pictures(): Record<string, string | Uint8Array> {
  const galaxy = new eclipse.Galaxy({ players: 4 }, 1);
  galaxy.simulate(1);
  const battle = new knights.Battle(null, 1);
  const ai = new knights.Ai("greedy", 1);
  while (battle.state().turn < 3 && !battle.outcome) battle.playTurn(ai);
  const map = canal.generate("countryside", { width: 26, height: 14, seed: 1 });
  const region = new canal.World("countryside", { seed: 1 }).region(-24, -11, 48, 22);
  return {
    "studio.png": map.toPng({ hexSize: 24 }),
    "world.png": region.toPng({ hexSize: 12 }),
    "battle.svg": cropped(battle.toSvg(), [0, 92, 860, 344]),
    "galaxy.svg": cropped(galaxy.toSvg(), [-450, -180, 900, 360]),
  };
}

rmSync(PLAYGROUND, { recursive: true, force: true });
await build({
  entryPoints: {
    ...Object.fromEntries(Object.keys(TOOLS).map((page) => [page, join(SOURCE, page, "main.tsx")])),
    worker: join(SOURCE, "worker/main.ts"),
    home: join(SOURCE, "styles/home.css"),
    tool: join(SOURCE, "styles/tool.css"),
  },
  outdir: PLAYGROUND,
  alias: {
    hexgames: join(PACKAGE, "shared.js"),
    ...Object.fromEntries(GAMES.map((game) => [`hexgames/${game}`, join(PACKAGE, `${game}.js`)])),
  },
  external: ["icon.svg"],
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2022",
});

const template = readFileSync(join(SOURCE, "site/tool.html"), "utf8");
for (const [page, title] of Object.entries(TOOLS)) {
  writeFileSync(
    join(PLAYGROUND, `${page}.html`),
    template.replace("{title}", title).replace("{page}", page),
  );
}
for (const [name, picture] of Object.entries(pictures()))
  writeFileSync(join(PLAYGROUND, name), picture);
for (const name of ["index.html", "icon.svg"])
  cpSync(join(SOURCE, "site", name), join(PLAYGROUND, name));
for (const name of GAMES.map((game) => `wasm/${game}_bg.wasm`))
  cpSync(join(PACKAGE, name), join(PLAYGROUND, name));
