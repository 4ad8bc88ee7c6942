import { effect, signal } from "@preact/signals";
import type { Cell } from "hexgames";
import type { VNode } from "preact";

import { readAddress, writeAddress } from "../shell/address.js";
import { Choice, Field, OpenFiles, randomSeed, Section, SeedField } from "../shell/controls.js";
import { call } from "../shell/engine.js";
import { Frame, mount } from "../shell/frame.js";
import { complain, runErrand, tell, warnOf } from "../shell/notice.js";
import { Session } from "../shell/session.js";
import { Archive } from "../shell/archive.js";
import { recall, revise } from "../shell/store.js";
import { Camera } from "../stage/camera.js";
import {
  cellAt,
  centre,
  fromOffset,
  PITCH,
  same,
  toOffset,
  type Point,
} from "../stage/geometry.js";
import { Stage } from "../stage/stage.js";
import { addArt, art, recallArt } from "../studio/art.js";
import { Exports } from "../studio/exports.js";
import { nameOfTiles, type Recipe as StudioRecipe } from "../studio/recipe.js";
import { Country } from "./country.js";
import { FIRST, RECIPE, type Recipe } from "./recipe.js";

/** How far the camera goes, in the stage's units: well inside the crates' range of coordinates. */
const REACH = 1e8;

const camera = new Camera({ least: 5, most: 64, home: { x: 0, y: 0, scale: 14 }, reach: REACH });
const cursor = signal<Cell | undefined>(undefined);
const reading = signal<{ cell: Cell; text: string } | undefined>(undefined);

const session = new Session<Recipe, { shipped: string[] }>({
  name: "world",
  first: FIRST,
  schema: RECIPE,
  describe: ({ tiles, config }) => `${nameOfTiles(tiles)}, seed ${config.seed ?? 1}`,
  compute(recipe, report) {
    report({ label: "Laying out the world" });
    return call("makeWorld", recipe);
  },
});

function reseed(seed: string): void {
  const recipe = session.recipe.value;
  void session.edit({ ...recipe, config: { ...recipe.config, seed } });
}

function goTo(place: Point): void {
  camera.moveTo({ ...centre(fromOffset(place)), scale: camera.pose.value.scale });
}

async function inspect(cell: Cell): Promise<void> {
  const recipe = session.shown.value?.recipe;
  const found = recipe && (await call("inspectCell", { recipe, cell }).catch(complain));
  if (found)
    reading.value = {
      cell,
      text: `${found.tile}, turned ${60 * found.rotation}°, level ${found.level ?? 0}`,
    };
}

async function openFiles(files: File[]): Promise<void> {
  const before = session.recipe.value;
  const opened = await runErrand("Reading", call("openCanalFiles", { files, tiles: before.tiles }));
  if (!opened) return;
  addArt(opened.images);
  const config = opened.config ?? (opened.tiles ? { seed: before.config.seed } : before.config);
  if (await session.edit({ tiles: opened.tiles ?? before.tiles, config })) warnOf(opened.warnings);
}

/** Takes the studio's tiles, and those of its rules that speak of no place on its map. */
async function takeFromStudio(): Promise<void> {
  const studio = (await new Archive<StudioRecipe>("studio").resume())?.now.recipe;
  if (!studio) {
    tell("Make a map in the studio first.");
    return;
  }
  const { seed, levels, spacing, networks, biomes } = studio.config;
  const config = {
    seed,
    levels,
    spacing,
    networks,
    biomes: biomes?.filter((biome) => biome.noise ?? biome.where),
  };
  await session.edit({ tiles: studio.tiles, config });
}

/** The cells in view, as a region's corner and size. */
function inView(): { x: number; y: number; width: number; height: number } {
  const view = camera.view.value;
  const [width, height] = [Math.ceil(view.width / PITCH.x), Math.ceil(view.height / PITCH.y)];
  return { ...toOffset(cellAt(view)), width, height };
}

function Caption(): VNode {
  if (!cursor.value)
    return <>Drag to wander, and scroll or pinch to zoom. Choose a cell to read it.</>;
  const { x, y } = toOffset(cursor.value);
  const text = same(reading.value?.cell, cursor.value) ? `: ${reading.value?.text ?? ""}` : "";
  return <>{`Column ${x}, row ${y}${text}`}</>;
}

function Place(): VNode {
  const here = toOffset(cellAt(camera.pose.value));
  const anywhere = (): number => Math.round((Math.random() - 0.5) * 2e7);
  const whole = (text: string): number =>
    Math.round(Math.max(-REACH, Math.min(Number(text), REACH)));
  return (
    <Section title="Place" open>
      <div class="row">
        <Field
          label="Column"
          type="number"
          value={here.x}
          onChange={(x) => goTo({ ...here, x: whole(x) })}
        />
        <Field
          label="Row"
          type="number"
          value={here.y}
          onChange={(y) => goTo({ ...here, y: whole(y) })}
        />
        <button onClick={() => goTo({ x: anywhere(), y: anywhere() })}>Far away</button>
      </div>
      <p class="hint">
        Each cell follows from the seed alone, so the country is the same whichever way you come.
        All its canals are one water.
      </p>
    </Section>
  );
}

function Downloads({ recipe }: { recipe: Recipe }): VNode {
  const window = inView();
  return (
    <Exports
      note={`the ${window.width}×${window.height} cells in view`}
      disabled={!session.isCurrent.value}
      make={(what) => call("exportRegion", { recipe, art: art.value, window, what })}
    />
  );
}

const KEYS = { "mod+z": session.undo, "mod+y": session.redo, n: () => reseed(randomSeed()) };

function World(): VNode {
  const [recipe, shown] = [session.recipe.value, session.shown.value];
  return (
    <Frame
      page="world"
      title="Endless world"
      work={session}
      keys={KEYS}
      onFiles={(files) => void openFiles(files)}
      camera={camera}
      bar={null}
      caption={<Caption />}
      stage={
        <Stage
          label="The world"
          camera={camera}
          cursor={cursor}
          backdrop={shown && <Country camera={camera} recipe={shown.recipe} />}
          onTap={(cell) => void inspect(cell)}
        />
      }
    >
      <Section title="World" open>
        <div class="row">
          <Choice
            label="Tile set"
            value={nameOfTiles(recipe.tiles)}
            options={shown?.result.shipped ?? []}
            onChange={(tiles) => void session.edit({ tiles, config: { seed: recipe.config.seed } })}
          />
          <OpenFiles label="Open files…" multiple onFiles={(files) => void openFiles(files)} />
        </div>
        <SeedField value={String(recipe.config.seed ?? 1)} onChange={reseed} />
        <div class="row">
          <button onClick={() => void takeFromStudio()}>Use the studio’s tiles and rules</button>
          <button disabled={!session.canUndo.value} onClick={session.undo}>
            Undo
          </button>
        </div>
      </Section>
      <Place />
      <Downloads recipe={recipe} />
    </Frame>
  );
}

function look(place: string | undefined): void {
  const [x = NaN, y = NaN, scale = NaN] = place?.split("_").map(Number) ?? [];
  if ([x, y, scale].every(Number.isFinite)) camera.moveTo({ x, y, scale });
}

await recallArt();
look(readAddress("at") ?? (await recall<string>("world-place")));
addEventListener("hashchange", () => look(readAddress("at")));
effect(() => {
  const { x, y, scale } = camera.pose.value;
  const place = [x, y, scale].map((n) => Number(n.toFixed(2))).join("_");
  // Browsers limit how often the address may change, and a drag would pass that.
  const timer = setTimeout(() => {
    writeAddress("at", place);
    void revise("world-place", (_, put) => put("world-place", place));
  }, 150);
  return () => clearTimeout(timer);
});
mount(<World />);
await session.start();
