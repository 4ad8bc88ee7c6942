import type { VNode } from "preact";

import {
  Choice,
  NumberField,
  OpenFiles,
  ProblemList,
  Section,
  SeedField,
} from "../shell/controls.js";
import { tilesInfo } from "./palette.js";
import { nameOfTiles } from "./recipe.js";
import { chooseTiles, config, generate, openFiles, problemsAt, resize, session } from "./state.js";
import { Palette } from "./tool-card.js";
import { tool } from "./tools.js";

function Size(): VNode {
  const { shape = "rectangle", width, height, radius = 10 } = config.value;
  return (
    <div class="row">
      <Choice
        label="Shape"
        value={shape}
        options={["rectangle", "hexagon", "parallelogram"]}
        onChange={(chosen) =>
          resize(
            chosen === "hexagon"
              ? { shape: chosen, radius, width: undefined, height: undefined }
              : { shape: chosen, radius: undefined },
          )
        }
      />
      {shape === "hexagon" ? (
        <NumberField label="Radius" value={radius} onChange={(n) => resize({ radius: n })} />
      ) : (
        <>
          <NumberField label="Width" value={width} onChange={(n) => resize({ width: n })} />
          <NumberField label="Height" value={height} onChange={(n) => resize({ height: n })} />
        </>
      )}
    </div>
  );
}

export function MapPanel(): VNode {
  const problems = problemsAt("shape", "width", "height", "radius", "seed");
  return (
    <Section title="Map" open faulty={problems.length > 0}>
      <div class="row">
        <Choice
          label="Tile set"
          value={nameOfTiles(session.recipe.value.tiles)}
          options={tilesInfo.value?.shipped ?? []}
          onChange={chooseTiles}
        />
        <OpenFiles label="Open files…" multiple onFiles={openFiles} />
      </div>
      <Size />
      <SeedField value={String(config.value.seed ?? 1)} onChange={(seed) => generate({ seed })}>
        <button onClick={() => generate()}>Generate</button>
      </SeedField>
      <ProblemList problems={problems} />
    </Section>
  );
}

export function TilesPanel(): VNode {
  const { tiles = [], lint = [], missingImages = [] } = tilesInfo.value ?? {};
  const findings = lint.length + Math.sign(missingImages.length);
  const note = `${tiles.length}${findings > 0 ? `, with ${findings} to look at` : ""}`;
  return (
    <Section
      title="Tiles"
      note={note}
      faulty={findings > 0 && typeof session.recipe.value.tiles !== "string"}
    >
      <ul class="problems" aria-label="Lint findings">
        {lint.map(({ message, advice }) => (
          <li class="warning">
            <p class="sentence">{message}</p>
            <small class="sentence">{advice}</small>
          </li>
        ))}
        {missingImages.length > 0 && (
          <li class="warning">
            Drop these images on the page to see them: {missingImages.join(", ")}
          </li>
        )}
      </ul>
      <Palette
        onPick={() => {
          if (!["pin", "paint", "patch"].includes(tool.value)) tool.value = "pin";
        }}
      />
      <p class="hint">
        Drop your own tile set on the page, with its PNG images. A config or a map opens the same
        way. To learn a set from a map that was painted in Tiled, drop that with its tile sets and
        images.
      </p>
    </Section>
  );
}
