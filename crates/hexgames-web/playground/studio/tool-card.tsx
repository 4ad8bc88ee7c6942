// The tools' buttons, and the settings of the one in hand. The studio and the world share these.

import type { Signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { Choice, spaced } from "../shell/controls.js";
import { useDecoded } from "../shell/image.js";
import type { TilesInfo } from "../worker/canal-tiles.js";
import { MOST_THUMBNAILS } from "./recipe.js";
import {
  brushRadius,
  drawThumbnails,
  picked,
  rotation,
  subject,
  thumbnails,
  tileNames,
  tilesInfo,
  way,
  WAYS,
  type Way,
} from "./palette.js";

type Tools<Name extends string> = Record<Name, { label: string; key: string; hint: string }>;

/** The key of each tool, and Escape for the first. */
export function toolKeys<Name extends string>(
  tools: Tools<Name>,
  tool: Signal<Name>,
): Record<string, () => void> {
  const names = Object.keys(tools) as Name[];
  const keys = names.map((name) => [tools[name].key, () => (tool.value = name)] as const);
  return { ...Object.fromEntries(keys), escape: () => keys[0]?.[1]() };
}

export function ToolButtons<Name extends string>({
  tools,
  tool,
}: {
  tools: Tools<Name>;
  tool: Signal<Name>;
}): VNode {
  return (
    <div class="tools" role="group" aria-label="Tools">
      {(Object.keys(tools) as Name[]).map((name) => (
        <button
          aria-pressed={tool.value === name}
          title={`Key: ${tools[name].key.toUpperCase()}`}
          onClick={() => (tool.value = name)}
        >
          {tools[name].label}
        </button>
      ))}
    </div>
  );
}

function Swatch({
  tile,
  onPick,
}: {
  tile: TilesInfo["tiles"][number];
  onPick?: () => void;
}): VNode {
  const image = thumbnails.value.get(tile.id);
  const ready = useDecoded(image && { image });
  const findings = tilesInfo.value?.lint.filter((lint) => lint.tiles.includes(tile.id)) ?? [];
  return (
    <button
      aria-label={tile.id}
      aria-pressed={subject.value === tile.id}
      class={findings.length > 0 ? "linted" : undefined}
      title={[tile.id, tile.sockets.join(", "), ...findings.map((lint) => lint.message)].join("\n")}
      onClick={() => {
        picked.value = tile.id;
        onPick?.();
      }}
    >
      <span class="thumbnail">{ready && <img src={ready.url} alt="" />}</span>
      <span>{spaced(tile.id)}</span>
    </button>
  );
}

/** Brings the chosen tile into view. `scrollIntoView` would move the panels too. */
function showChosen(palette: Element | null): void {
  const tile = palette?.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
  if (!palette || !tile) return;
  const box = palette.getBoundingClientRect();
  palette.scrollBy(
    Math.min(tile.left - box.left, 0) + Math.max(tile.right - box.right, 0),
    Math.min(tile.top - box.top, 0) + Math.max(tile.bottom - box.bottom, 0),
  );
}

export function Palette({ onPick }: { onPick?: () => void }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => showChosen(element.current), [tilesInfo.value, subject.value]);
  useEffect(() => void drawThumbnails(), [tilesInfo.value]);
  // A learnt set has thousands of tiles. The list beside the palette has the rest.
  const tiles = tilesInfo.value?.tiles.slice(0, MOST_THUMBNAILS);
  return (
    <div ref={element} class="palette" role="group" aria-label="Tiles">
      {tiles?.map((tile) => (
        <Swatch key={tile.id} tile={tile} onPick={onPick} />
      ))}
    </div>
  );
}

export function ToolCard(props: {
  hint: string;
  /** Whether the tool pins or paints the chosen tile. */
  uses?: "pin" | "paint";
  hasBrush: boolean;
  /** More controls, before the others. */
  children?: ComponentChildren;
}): VNode {
  const [isPaint, hasSubject] = [props.uses === "paint", props.uses !== undefined];
  const turns = tilesInfo.value?.tiles.find((tile) => tile.id === subject.value)?.rotations;
  return (
    <section class="card stack" aria-label="Tool">
      <p>{props.hint}</p>
      <div class="row">
        {props.children}
        {isPaint && (
          <Choice
            label="Effect"
            value={way.value}
            options={Object.entries(WAYS).map(([key, { label }]) => [key as Way, label] as const)}
            onChange={(chosen) => (way.value = chosen)}
          />
        )}
        {hasSubject && (
          <Choice
            label="Tile or tag"
            value={subject.value}
            options={tileNames.value}
            onChange={(name) => (picked.value = name)}
          />
        )}
        {props.uses === "pin" && (
          <Choice
            label="Turned"
            value={String(rotation.value)}
            options={[
              ["any", "as it fits"],
              ...(turns ?? [0, 1, 2, 3, 4, 5]).map(
                (turn) => [String(turn), `${60 * turn}°`] as const,
              ),
            ]}
            onChange={(turn) => (rotation.value = turn === "any" ? turn : Number(turn))}
          />
        )}
        {props.hasBrush && (
          <Choice
            label="Brush"
            value={String(brushRadius.value)}
            options={[0, 1, 2, 4, 8].map(
              (radius) => [String(radius), `${2 * radius + 1} wide`] as const,
            )}
            onChange={(radius) => (brushRadius.value = Number(radius))}
          />
        )}
      </div>
      {hasSubject && <Palette />}
    </section>
  );
}
