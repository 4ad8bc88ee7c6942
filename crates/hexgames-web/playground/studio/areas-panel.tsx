import type { canal } from "hexgames";
import type { VNode } from "preact";

import { NumberField, ProblemList, Remove, Section, spaced, Switch } from "../shell/controls.js";
import { nameOf } from "../stage/geometry.js";
import { hue, showsMarks } from "./marks.js";
import { PAINT_STRENGTH, subject } from "./palette.js";
import { hasPaintedField } from "./recipe.js";
import { edited } from "./rules-panel.js";
import { change, config, problemsAt, session } from "./state.js";
import { nameOfArea } from "./words.js";

function Area({ biome, index }: { biome: canal.Biome; index: number }): VNode {
  const { noise, cells, multipliers = {}, only, never } = biome;
  const set = (keys?: canal.Biome): void =>
    change({ biomes: edited(config.value.biomes ?? [], index, keys && { ...biome, ...keys }) });
  const title = nameOfArea(biome, index);
  return (
    <div class={`entry stack ${noise ? "" : hue(index)}`}>
      <div class="line">
        <strong>{title}</strong>
        <small>{noise ? "in blobs" : cells && `${cells.length} cells`}</small>
        <Remove what={title} onClick={() => set()} />
      </div>
      <div class="row wraps">
        {noise && (
          <>
            <NumberField
              label="Blob size"
              value={noise.size}
              onChange={(size = 8) => set({ noise: { ...noise, size } })}
            />
            <NumberField
              label="Cover, %"
              value={Math.round(1000 * noise.share) / 10}
              step="any"
              onChange={(share = 0) => set({ noise: { ...noise, share: share / 100 } })}
            />
          </>
        )}
        {Object.entries(multipliers).map(([tile, factor]) => (
          <NumberField
            label={`${tile} ×`}
            value={factor}
            step="any"
            onChange={(n = 1) => set({ multipliers: { ...multipliers, [tile]: n } })}
          />
        ))}
      </div>
      {only && !title.startsWith("Only") && <small>Only {only.join(", ")}</small>}
      {!!never?.length && !title.startsWith("Never") && <small>Never {never.join(", ")}</small>}
    </div>
  );
}

export function AreasPanel(): VNode {
  const [biomes, problems] = [config.value.biomes ?? [], problemsAt("biomes")];
  const blobs = {
    name: `Blobs of ${subject.value}`,
    noise: { size: 8, share: 0.25 },
    multipliers: { [subject.value]: PAINT_STRENGTH },
  };
  return (
    <Section title="Areas" note={String(biomes.length)} faulty={problems.length > 0}>
      <ProblemList problems={problems} />
      {biomes.map((biome, index) => (
        <Area biome={biome} index={index} />
      ))}
      <button onClick={() => change({ biomes: [...biomes, blobs] })}>
        Scatter blobs of {subject.value}
      </button>
    </Section>
  );
}

export function PlacesPanel(): VNode {
  const { pins = [], waypoints = [], holes = [] } = config.value;
  const recipe = session.recipe.value;
  const problems = problemsAt("pins", "waypoints", "holes", "entry_port", "exit_port");
  const port = (key: "entry_port" | "exit_port"): [string, () => void][] => {
    const at = config.value[key];
    return at
      ? [
          [
            `${spaced(key)} at ${nameOf(at)}, ${spaced(at.direction)}`,
            () => change({ [key]: null }),
          ],
        ]
      : [];
  };
  const places: [string, () => void][] = [
    ...port("entry_port"),
    ...port("exit_port"),
    ...waypoints.map((cell, at): [string, () => void] => [
      `waypoint ${at + 1} at ${nameOf(cell)}`,
      () => change({ waypoints: edited(waypoints, at) }),
    ]),
    ...pins.map((pin, at): [string, () => void] => [
      `${pin.tile} pinned at ${nameOf(pin)}`,
      () => change({ pins: edited(pins, at) }),
    ]),
  ];
  if (holes.length > 0) places.push([`holes: ${holes.length}`, () => change({ holes: [] })]);
  const hasRows = Object.values(config.value.fields ?? {}).some(({ rows }) => rows);
  if ((hasRows && config.value.use_defaults !== false) || hasPaintedField(recipe.edits)) {
    const fields = config.value.use_defaults === false ? config.value.fields : undefined;
    places.push(["painted fields", () => change({ fields })]);
  }
  return (
    <Section title="Pins and places" note={String(places.length)} faulty={problems.length > 0}>
      <ProblemList problems={problems} />
      {places.map(([what, remove]) => (
        <div class="line">
          <span>{what}</span>
          <Remove what={what} onClick={remove} />
        </div>
      ))}
      <Switch
        label="Mark them on the map"
        value={showsMarks.value}
        onChange={(on) => (showsMarks.value = on)}
      />
    </Section>
  );
}
