import { effect } from "@preact/signals";
import type { VNode } from "preact";

import { percent, ProblemList, randomSeed } from "../shell/controls.js";
import { call } from "../shell/engine.js";
import { Frame, mount } from "../shell/frame.js";
import { download } from "../shell/notice.js";
import { Camera } from "../stage/camera.js";
import { nameOf } from "../stage/geometry.js";
import { Stage } from "../stage/stage.js";
import { AreasPanel, PlacesPanel } from "./areas-panel.js";
import { art, recallArt } from "./art.js";
import { Exports } from "./exports.js";
import { MapPanel, TilesPanel } from "./map-panel.js";
import { cursor, Marks } from "./marks.js";
import { FIRST } from "./recipe.js";
import { RulesPanel } from "./rules-panel.js";
import { change, openFiles, session, variantAt } from "./state.js";
import { ToolPanel } from "./tool-panel.js";
import { brush, tap, tool, TOOLS, type Tool } from "./tools.js";

const camera = new Camera();
const tools = Object.keys(TOOLS) as Tool[];

const KEYS: Record<string, () => void> = {
  "mod+z": session.undo,
  "mod+y": session.redo,
  "mod+shift+z": session.redo,
  n: () => change({ seed: randomSeed() }),
  escape: () => (tool.value = "look"),
  ...Object.fromEntries(tools.map((name) => [TOOLS[name].key, () => (tool.value = name)])),
};

function Caption(): VNode {
  const [map, cell] = [session.shown.value?.result, cursor.value];
  const variant = cell && variantAt(cell);
  if (!map) return <></>;
  if (variant) {
    const { tile, rotation, level = 0 } = variant;
    return <>{`${nameOf(cell)}: ${tile}, turned ${60 * rotation}°, level ${level}`}</>;
  }
  if (!session.isCurrent.value && session.fault.value)
    return <>This is the last map that worked.</>;
  const route = map.routeLength === undefined ? "no route" : `a route of ${map.routeLength} cells`;
  return <>{`${percent(map.wetShare)} wet, with ${route}. Strategy: ${map.strategy}.`}</>;
}

function Bar(): VNode {
  return (
    <>
      <div class="tools" role="group" aria-label="Tools">
        {tools.map((name) => (
          <button
            aria-pressed={tool.value === name}
            title={`${TOOLS[name].hint} (${TOOLS[name].key.toUpperCase()})`}
            onClick={() => {
              tool.value = name;
              document.querySelector("aside")?.scrollTo({ top: 0 });
            }}
          >
            {TOOLS[name].label}
          </button>
        ))}
      </div>
      <button disabled={!session.canUndo.value} title="Ctrl+Z" onClick={session.undo}>
        Undo
      </button>
      <button disabled={!session.canRedo.value} title="Ctrl+Y" onClick={session.redo}>
        Redo
      </button>
    </>
  );
}

function Studio(): VNode {
  const [recipe, map] = [session.recipe.value, session.shown.value?.result];
  const make = (what: Parameters<typeof call<"exportMap">>[1]["what"]): Promise<File> =>
    call("exportMap", { recipe, art: art.value, what });
  return (
    <Frame
      page="studio"
      title="Canal studio"
      work={session}
      keys={KEYS}
      onFiles={(files) => void openFiles(files)}
      advice={session.canUndo.value && <button onClick={session.undo}>Take it back</button>}
      camera={camera}
      card={<ToolPanel />}
      bar={<Bar />}
      caption={<Caption />}
      stage={
        <Stage
          label="The map"
          camera={camera}
          cursor={cursor}
          picture={map?.picture}
          stale={!!session.fault.value}
          brush={brush.value}
          onTap={tap}
        >
          <Marks />
        </Stage>
      }
    >
      <ProblemList problems={map?.warnings ?? []} />
      <MapPanel />
      <RulesPanel />
      <AreasPanel />
      <PlacesPanel />
      <TilesPanel />
      <Exports disabled={!session.isCurrent.value} make={make}>
        <button onClick={() => download(make("config"))}>Config</button>
        <button onClick={() => download(make("tiles"))}>Tile set</button>
      </Exports>
      <button class="quiet" onClick={() => void session.edit(FIRST)}>
        Start afresh
      </button>
    </Frame>
  );
}

effect(() => {
  const [rect, before] = [session.shown.value?.result.picture.rect, camera.subject.peek()];
  // A map of another size is shown whole; the same map with a change stays where it was.
  if (
    rect &&
    before &&
    Math.abs(rect.width - before.width) + Math.abs(rect.height - before.height) > 3
  )
    camera.fit();
  camera.subject.value = rect;
});

await recallArt();
mount(<Studio />);
await session.start();
