// The edits of a sector: its pieces, and a tile that was entered wrongly.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

import { spaced, Switch } from "../shell/controls.js";
import { call } from "../shell/engine.js";
import {
  OtherWormholes,
  PlayerChoice,
  Rotations,
  SHIPS,
  Stepper,
  TileChoice,
  useAnswer,
} from "./parts.js";
import type { SectorProps } from "./sector.js";
import { choose, session, take } from "./state.js";
import { plainly, tileOf } from "./words.js";

export function Pieces({ shown, sector, at }: SectorProps): VNode {
  const picked = useSignal<number | undefined>(undefined);
  const player = picked.value ?? sector.owner ?? sector.fleets[0]?.player ?? shown.player;
  const change = (isAdded: boolean, piece: string, whose?: number): void =>
    take({ type: isAdded ? "add" : "remove", at, piece, player: whose });
  const isCentre = tileOf(shown, sector.tile)?.kind === "centre";
  const singles = ["orbital", "monolith", "discovery", "warp_portal", "defender"] as const;
  return (
    <>
      <PlayerChoice
        label="Ships of"
        players={shown.players}
        value={player}
        onChange={(id) => (picked.value = id)}
      />
      <div class="steppers">
        {SHIPS.map((ship) => (
          <Stepper
            label={`${ship}s`}
            value={sector.ships.find((it) => it.player === player && it.ship === ship)?.count ?? 0}
            onStep={(by) => change(by > 0, ship, player)}
          />
        ))}
        {(["ancient", "guardian"] as const).map((piece) => (
          <Stepper
            label={`${piece}s`}
            value={sector[`${piece}s`]}
            onStep={(by) => change(by > 0, piece)}
          />
        ))}
      </div>
      <div class="switches">
        <Switch
          label="disc"
          value={sector.owner !== null}
          onChange={(isOn) => change(isOn, "disc", sector.owner ?? player)}
        />
        {singles
          .filter((piece) => piece !== "defender" || isCentre)
          .map((piece) => (
            <Switch
              label={spaced(piece)}
              value={sector[piece] ?? false}
              onChange={(isOn) => change(isOn, piece)}
            />
          ))}
      </div>
    </>
  );
}

export function Corrections({ shown, sector, at }: SectorProps): VNode {
  const [ways, isStale] = useAnswer(
    () => call("corrections", { recipe: session.shown.value?.recipe ?? session.recipe.value, at }),
    [shown],
  );
  if (!ways) return <div aria-busy={isStale} />;
  const { turns, swaps, clearing, whyItStays } = ways;
  const takeBack = (discard: boolean): void => {
    take([...clearing, { type: "take_back", at, discard }]);
    choose(undefined);
  };
  const swap = (tile: number): void => take(swaps.find((it) => it.tile === tile)?.actions ?? []);
  return (
    <div class="stack" aria-busy={isStale}>
      <Rotations
        label="Turn it"
        ways={turns}
        value={turns.find(({ wormholes }) => wormholes.join() === sector.wormholes.join())}
        onChoose={({ rotation }) => take({ type: "turn", at, rotation })}
      />
      {whyItStays === undefined ? (
        <div class="buttons">
          <button onClick={() => takeBack(false)}>
            Take it back{clearing.length > 0 && ", with its pieces"}
          </button>
          <button onClick={() => takeBack(true)}>Discard it</button>
        </div>
      ) : (
        <small>It stays: {plainly(whyItStays, shown)}</small>
      )}
      {swaps.length > 0 && (
        <>
          <small>Or swap it for the tile that really lies here:</small>
          <TileChoice label="Swap it" tiles={swaps.map(({ tile }) => tile)} onChoose={swap} />
        </>
      )}
      {ways.isUncertain && (
        <OtherWormholes
          tile={sector.tile}
          onDone={(wormholes) => take({ type: "turn", at, wormholes })}
        />
      )}
    </div>
  );
}
