// The small controls that the galaxy's cards and panels share.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { spaced } from "../shell/controls.js";
import { complain } from "../shell/notice.js";
import { centre, hexes, SIDES } from "../stage/geometry.js";
import type { Player } from "../worker/galaxy.js";
import { choose } from "./state.js";

export const SHIPS = ["interceptor", "cruiser", "dreadnought", "starbase"] as const;

/** The worker's answer to a question. The last one stays until the next has come. */
export function useAnswer<T>(
  ask: () => Promise<T>,
  inputs: unknown[],
): [answer: T | undefined, isStale: boolean] {
  const [got, setGot] = useState<{ answer: T | undefined; inputs: unknown[] }>();
  useLayoutEffect(() => {
    let isWanted = true;
    void ask()
      .catch((error: unknown) => {
        if (isWanted) complain(error);
        return undefined;
      })
      .then((answer) => isWanted && setGot({ answer, inputs }));
    return () => {
      isWanted = false;
    };
  }, inputs);
  return [got?.answer, !got || inputs.some((input, nth) => input !== got.inputs[nth])];
}

export function Disc({ player }: { player: Player | undefined }): VNode {
  return (
    <span class="disc" style={player && { background: player.colour }}>
      {player?.id ?? "!"}
    </span>
  );
}

export function PlayerChoice(props: {
  label: string;
  players: Player[];
  value: number;
  onChange(player: number): void;
}): VNode {
  return (
    <div class="discs" role="group" aria-label={props.label}>
      <small>{props.label}</small>
      {props.players.map((player) => (
        <button
          aria-label={player.name}
          aria-pressed={player.id === props.value}
          onClick={() => props.onChange(player.id)}
        >
          <Disc player={player} />
        </button>
      ))}
    </div>
  );
}

export function Heading({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="line heading">
      {children}
      <button class="remove" aria-label="Close" onClick={() => choose(undefined)}>
        ×
      </button>
    </div>
  );
}

export function Stepper(props: {
  label: string;
  value: number;
  least?: number;
  onStep(by: 1 | -1): void;
}): VNode {
  const { label, value, least = 0 } = props;
  return (
    <div class="stepper" role="group" aria-label={label}>
      <small>{label}</small>
      <button
        data-repeats
        aria-label={`Fewer: ${label}`}
        disabled={value <= least}
        onClick={() => props.onStep(-1)}
      >
        −
      </button>
      <output>{value}</output>
      <button data-repeats aria-label={`More: ${label}`} onClick={() => props.onStep(1)}>
        +
      </button>
    </div>
  );
}

function Wormholes({ edges }: { edges: number[] }): VNode {
  const spots = SIDES.filter((_, edge) => edges.includes(edge)).map(([, step]) => centre(step));
  return (
    <svg viewBox="-1.2 -1.2 2.4 2.4" aria-hidden="true">
      <path d={hexes([{ q: 0, r: 0 }])} />
      {spots.map(({ x, y }) => (
        <circle cx={x / 2} cy={y / 2} r={0.27} />
      ))}
    </svg>
  );
}

/** Tiles to choose from by their numbers. */
export function TileChoice(props: {
  label: string;
  tiles: number[];
  onChoose(tile: number): void;
}): VNode {
  return (
    <div class="tiles" role="group" aria-label={props.label}>
      {props.tiles.map((tile) => (
        <button key={tile} aria-label={`Tile ${tile}`} onClick={() => props.onChoose(tile)}>
          {tile}
        </button>
      ))}
    </div>
  );
}

/** The ways that a tile may lie. */
export function Rotations<T extends { rotation: number; wormholes: number[] }>(props: {
  label: string;
  ways: T[];
  value: T | undefined;
  onChoose(way: T): void;
}): VNode {
  return (
    <div class="rotations" role="group" aria-label={props.label}>
      {props.ways.map((way) => (
        <button
          aria-label={`Turned ${60 * way.rotation}°`}
          aria-pressed={way === props.value}
          onClick={() => props.onChoose(way)}
        >
          <Wormholes edges={way.wormholes} />
        </button>
      ))}
    </div>
  );
}

/** For a tile whose wormholes our sources disagree on, the user says where the real one has them. */
export function OtherWormholes(props: { tile: number; onDone(edges: number[]): void }): VNode {
  const edges = useSignal<number[] | undefined>(undefined);
  const marked = edges.value;
  if (!marked) {
    return (
      <button onClick={() => (edges.value = [])}>My tile {props.tile} has other wormholes</button>
    );
  }
  const toggle = (edge: number): number[] =>
    marked.includes(edge) ? marked.filter((it) => it !== edge) : [...marked, edge].sort();
  return (
    <>
      <small>Mark each edge that has a wormhole, as the tile lies.</small>
      <div class="rotations">
        {SIDES.map(([side], edge) => (
          <button
            aria-label={`Wormhole to the ${spaced(side)}`}
            aria-pressed={marked.includes(edge)}
            onClick={() => (edges.value = toggle(edge))}
          >
            <Wormholes edges={[edge]} />
          </button>
        ))}
      </div>
      <button class="primary" disabled={marked.length === 0} onClick={() => props.onDone(marked)}>
        Lay it so
      </button>
    </>
  );
}
