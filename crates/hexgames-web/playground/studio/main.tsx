import { effect } from "@preact/signals";
import type { VNode } from "preact";

import { Choice, percent, ProblemList, randomSeed } from "../shell/controls.js";
import { Frame, mount } from "../shell/frame.js";
import { historyKeys, UndoRedo } from "../shell/history.js";
import { Camera } from "../stage/camera.js";
import { nameOf } from "../stage/geometry.js";
import { Stage } from "../stage/stage.js";
import { AreasPanel, PlacesPanel } from "./areas-panel.js";
import { recallArt } from "./art.js";
import { commands } from "./commands.js";
import { Commands, Exports } from "./exports.js";
import { FieldControls, FieldTint } from "./field.js";
import { MapPanel, TilesPanel } from "./map-panel.js";
import { cursor, Marks } from "./marks.js";
import { FIRST } from "./recipe.js";
import { RulesPanel } from "./rules-panel.js";
import { config, fieldsAt, fight, generate, openFiles, save, session, variantAt } from "./state.js";
import { ToolButtons, ToolCard, toolKeys } from "./tool-card.js";
import { TOOLS } from "./tool-names.js";
import { brush, field, patchesWithPaint, tap, tool } from "./tools.js";
import { worded } from "./words.js";

const camera = new Camera();

const KEYS = {
  ...historyKeys(session),
  ...toolKeys(TOOLS, tool),
  n: () => generate({ seed: randomSeed() }),
};

function Caption(): VNode {
  const [map, cell] = [session.shown.value?.result, cursor.value];
  const variant = cell && variantAt(cell);
  if (!map) return <></>;
  if (!session.isCurrent.value && session.fault.value)
    return <>This is the last map that worked.</>;
  const changed = map.changed > 0 ? `${map.changed} changed · ` : "";
  if (variant) {
    const { tile, rotation, level = 0 } = variant;
    const fields = fieldsAt(cell).map(([name, value]) => `, ${name} ${value.toFixed(2)}`);
    return (
      <>{`${changed}${nameOf(cell)}: ${tile}, turned ${60 * rotation}°, level ${level}${fields.join("")}`}</>
    );
  }
  const facts = [
    `${map.rows.reduce((sum, { cells }) => sum + cells.filter((it) => it !== null).length, 0)} cells`,
    map.wetShare > 0 && `${percent(map.wetShare)} wet`,
    map.routeLength !== undefined && `a route of ${map.routeLength}`,
  ];
  return <>{`${changed}${facts.filter(Boolean).join(", ")}.`}</>;
}

function Card(): VNode {
  const name = tool.value;
  const isPaint = name === "paint" || (name === "patch" && patchesWithPaint.value);
  if (name === "field" && !field.value)
    return (
      <ToolCard hint="These tiles have no fields. Try island or countryside." hasBrush={false} />
    );
  return (
    <ToolCard
      hint={TOOLS[name].hint}
      uses={isPaint ? "paint" : name === "pin" ? name : undefined}
      hasBrush={!!brush.value}
    >
      {name === "field" && <FieldControls />}
      {name === "patch" && (
        <Choice
          label="Paint"
          value={patchesWithPaint.value ? "once" : "none"}
          options={["none", "once"]}
          onChange={(chosen) => (patchesWithPaint.value = chosen === "once")}
        />
      )}
    </ToolCard>
  );
}

function Studio(): VNode {
  const [recipe, map, fault] = [
    session.recipe.value,
    session.shown.value?.result,
    session.fault.value,
  ];
  const isEdited = recipe.edits.length > 0 || !!recipe.opened;
  return (
    <Frame
      page="studio"
      title="Canal studio"
      work={session}
      keys={KEYS}
      onFiles={openFiles}
      advice={session.canUndo.value && <button onClick={session.undo}>Take it back</button>}
      camera={camera}
      card={tool.value !== "look" && <Card />}
      bar={
        <>
          <ToolButtons tools={TOOLS} tool={tool} />
          <UndoRedo session={session} />
        </>
      }
      caption={<Caption />}
      stage={
        <Stage
          label="The map"
          camera={camera}
          cursor={cursor}
          picture={map?.picture}
          stale={!!fault}
          brush={brush.value}
          onTap={tap}
        >
          {tool.value === "field" && <FieldTint />}
          <Marks config={config.value} faults={fault?.cells} hasBrush={!!brush.value} />
        </Stage>
      }
    >
      <ProblemList problems={map?.snapshot.warnings.map((it) => worded(it, config.value)) ?? []} />
      <MapPanel />
      <RulesPanel />
      <AreasPanel />
      <PlacesPanel />
      <TilesPanel />
      <Exports disabled={!!fault} save={save}>
        <button onClick={() => save("config")}>Config</button>
        <button onClick={() => save("tiles")}>Tile set</button>
        {isEdited && (
          <p class="hint">
            The config alone generates a different map. The map file holds this one, and Command
            line makes it.
          </p>
        )}
      </Exports>
      <Commands lines={commands(recipe)} save={() => save("commands")} />
      <div class="line last">
        <div>
          <button disabled={!!fault} onClick={fight}>
            Fight on this map
          </button>
        </div>
        <button class="quiet" onClick={() => void session.edit(FIRST)}>
          Reset everything
        </button>
      </div>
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
