import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import {
  Choice,
  Field,
  OpenFiles,
  ProblemList,
  randomSeed,
  Remove,
  Section,
  SeedField,
} from "../shell/controls.js";
import { call } from "../shell/engine.js";
import { Frame, mount } from "../shell/frame.js";
import { historyKeys, UndoRedo } from "../shell/history.js";
import { download } from "../shell/notice.js";
import { cellAt, centre, PITCH, same, toOffset } from "../stage/geometry.js";
import { Stage } from "../stage/stage.js";
import { art, recallArt } from "../studio/art.js";
import { Commands, Exports } from "../studio/exports.js";
import { cursor, Marks } from "../studio/marks.js";
import { tilesInfo } from "../studio/palette.js";
import { nameOfTiles } from "../studio/recipe.js";
import { ToolButtons, ToolCard, toolKeys } from "../studio/tool-card.js";
import { nameOfArea, worded } from "../studio/words.js";
import type { Export } from "../worker/canal-export.js";
import { Country } from "./country.js";
import {
  brush,
  camera,
  change,
  chooseTiles,
  dropKept,
  goTo,
  openFiles,
  REACH,
  reading,
  reseed,
  session,
  start,
  takeFromStudio,
  tap,
  tool,
  TOOLS,
} from "./state.js";

const KEYS = { ...historyKeys(session), ...toolKeys(TOOLS, tool), n: () => reseed(randomSeed()) };

/** The cells in view, as a region's corner and size. */
function inView(): { x: number; y: number; width: number; height: number } {
  const view = camera.view.value;
  const [width, height] = [Math.ceil(view.width / PITCH.x), Math.ceil(view.height / PITCH.y)];
  return { ...toOffset(cellAt(view)), width, height };
}

function Caption(): VNode {
  if (!cursor.value) return <>Drag to wander. Choose a cell to read it.</>;
  const { x, y } = toOffset(cursor.value);
  const placed = same(reading.value?.cell, cursor.value) && reading.value?.placed;
  const text = placed
    ? `: ${placed.tile}, turned ${60 * placed.rotation}°, level ${placed.level}`
    : "";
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
        The country is the same whichever way you come, and an edit changes only the cells near it.
      </p>
    </Section>
  );
}

/** Each edit leads to its place, since it may be far out of sight. */
function Edits(): VNode {
  const { config, kept } = session.recipe.value;
  const { pins = [], biomes = [] } = config;
  const edits = [
    ...pins.map((pin) => ({
      what: `${pin.tile} pinned`,
      at: pin,
      remove: () => change((now) => ({ pins: now.pins?.filter((other) => !same(other, pin)) })),
    })),
    ...biomes.map((area, index) => ({
      what: nameOfArea(area, index),
      at: area.cells?.[0] ?? area.around ?? area.from,
      remove: () => change((now) => ({ biomes: now.biomes?.filter((other) => other !== area) })),
    })),
    ...(kept ? [{ what: "The region that you opened", at: undefined, remove: dropKept }] : []),
  ];
  return (
    <Section title="Pins and areas" note={String(edits.length)}>
      {edits.length === 0 && <p class="hint">Choose Pin or Paint above the picture.</p>}
      {edits.map(({ what, at, remove }) => (
        <div class="line">
          <span>{what}</span>
          {at && (
            <button class="link" onClick={() => goTo(toOffset(at))}>
              {`column ${toOffset(at).x}, row ${toOffset(at).y}`}
            </button>
          )}
          <Remove what={what} onClick={remove} />
        </div>
      ))}
    </Section>
  );
}

function Downloads(): VNode {
  const { x, y, width, height } = inView();
  const save = (what: Export): void =>
    void session.queue(() =>
      download(
        call("exportRegion", {
          recipe: session.recipe.value,
          art: art.value,
          window: inView(),
          what,
        }),
      ),
    );
  const keep = session.recipe.value.kept ? " --keep kept.json" : "";
  return (
    <>
      <Exports
        note={`the ${width}×${height} cells in view`}
        disabled={!!session.fault.value}
        save={save}
      />
      <Commands
        lines={[
          `canal-wfc world --config config.json${keep} --from=${x},${y} --size ${width}x${height} --out region.json`,
        ]}
        save={() => void session.queue(() => download(call("worldFiles", session.recipe.value)))}
      />
    </>
  );
}

/** Marks are drawn from a cell near the camera, which changes seldom. */
function Scene(): VNode {
  const shown = session.shown.value;
  const near = cellAt(camera.pose.value);
  const [q, r] = [near.q & ~1023, near.r & ~1023];
  const origin = useMemo(() => ({ q, r }), [q, r]);
  return (
    <Stage
      label="The world"
      camera={camera}
      cursor={cursor}
      backdrop={shown && <Country camera={camera} recipe={shown.recipe} />}
      origin={centre(origin)}
      brush={brush.value}
      onTap={tap}
    >
      <Marks config={session.recipe.value.config} origin={origin} hasBrush={!!brush.value} />
    </Stage>
  );
}

function World(): VNode {
  const [recipe, name] = [session.recipe.value, tool.value];
  return (
    <Frame
      page="world"
      title="Endless world"
      work={session}
      keys={KEYS}
      onFiles={openFiles}
      camera={camera}
      card={
        name !== "look" && (
          <ToolCard
            hint={TOOLS[name].hint}
            uses={name === "erase" ? undefined : name}
            hasBrush={!!brush.value}
          />
        )
      }
      bar={
        <>
          <ToolButtons tools={TOOLS} tool={tool} />
          <UndoRedo session={session} />
        </>
      }
      caption={<Caption />}
      stage={<Scene />}
    >
      <Section title="World" open>
        <div class="row">
          <Choice
            label="Tile set"
            value={nameOfTiles(recipe.tiles)}
            options={tilesInfo.value?.shipped ?? []}
            onChange={chooseTiles}
          />
          <OpenFiles label="Open files…" multiple onFiles={openFiles} />
        </div>
        <SeedField value={String(recipe.config.seed ?? 1)} onChange={reseed} />
        <button onClick={takeFromStudio}>Use the studio’s tiles and rules</button>
        <ProblemList
          problems={
            session.shown.value?.result.warnings.map((it) => worded(it, recipe.config)) ?? []
          }
        />
      </Section>
      <Place />
      <Edits />
      <Downloads />
    </Frame>
  );
}

await recallArt();
mount(<World />);
await start();
