// The cards of exploring: a zone with its odds, and the tile that was drawn for it.

import type { VNode } from "preact";

import { capital, percent } from "../shell/controls.js";
import { nameOf } from "../stage/geometry.js";
import type { Hand, Shown, Zone } from "../worker/galaxy.js";
import { Disc, Heading, OtherWormholes, Rotations, TileChoice } from "./parts.js";
import { choose, placement, take, tried } from "./state.js";
import { playerName, printed, squareName, tileOf } from "./words.js";

export function ZoneCard({ shown, zone }: { shown: Shown; zone: Zone }): VNode {
  const { cell, ring, odds, tiles } = zone;
  const explore = { type: "explore", player: shown.player, zone: cell } as const;
  const chances = [
    ["fits", odds.placeable],
    ["ancients", odds.ancients],
    ["discovery", odds.discovery],
  ] as const;
  const means = Object.entries(odds.expected_squares).filter(([, mean]) => mean.numerator > 0);
  return (
    <section class="card stack" aria-label="Zone">
      <Heading>
        <p>
          <Disc player={shown.players[shown.player - 1]} />{" "}
          <strong>
            {capital(ring)} zone {nameOf(cell)}
          </strong>
        </p>
        <button class="primary" onClick={() => take(explore)}>
          Draw {odds.draws > 1 ? "two" : "for me"}
        </button>
      </Heading>
      <div class="figures">
        {chances.map(([label, { value }]) => (
          <p>
            <strong>{percent(value)}</strong> <small>{label}</small>
          </p>
        ))}
      </div>
      <small>At a table, name the tile that was drawn{odds.draws > 1 && " first"}:</small>
      <TileChoice
        label="The tile that was drawn"
        tiles={tiles}
        onChoose={(tile) => take({ ...explore, tiles: [tile], one_at_a_time: odds.draws > 1 })}
      />
      {odds.draws > 1 && (
        <button onClick={() => take({ ...explore, one_at_a_time: true })}>Draw one first</button>
      )}
      <small>
        On average {odds.expected_points.value.toFixed(1)} VP
        {means.map(([square, { value }]) => `, ${value.toFixed(2)} ${squareName(square)}`)}.
      </small>
    </section>
  );
}

export function HandCard({ shown, hand }: { shown: Shown; hand: Hand }): VNode {
  const [{ player, zone, tiles, placements, seconds }, now] = [hand, placement.value];
  const place = (keys: object): void => {
    take({ type: "place", player, ...keys });
    choose(zone);
  };
  const discard = (): void => {
    take({ type: "discard", player });
    choose(undefined);
  };
  const laid = { tile: now?.tile, rotation: now?.rotation };
  return (
    <section class="card stack" aria-label="Drawn tile">
      {tiles.map((tile) => (
        <>
          <p>
            <Disc player={shown.players[player - 1]} /> <strong>Tile {tile}</strong>{" "}
            <small>{printed(tileOf(shown, tile))}</small>
          </p>
          {placements.some((way) => way.tile === tile) ? (
            <Rotations
              label={`Rotations of tile ${tile}`}
              ways={placements.filter((way) => way.tile === tile)}
              value={now}
              onChoose={(way) => (tried.value = way)}
            />
          ) : (
            <small>
              However it is turned, it does not connect for {playerName(shown, player)}.
            </small>
          )}
        </>
      ))}
      <div class="buttons">
        {now?.mayTakeDisc && (
          <button class="primary" onClick={() => place({ ...laid, disc: true })}>
            Place and claim
          </button>
        )}
        {now && (
          <button class={now.mayTakeDisc ? undefined : "primary"} onClick={() => place(laid)}>
            Place
          </button>
        )}
        <button onClick={discard}>Discard</button>
        {seconds.length > 0 && (
          <button onClick={() => take({ type: "draw_second", player })}>Draw a second</button>
        )}
      </div>
      {seconds.length > 0 && (
        <>
          <small>At a table, name the second tile:</small>
          <TileChoice
            label="The second tile"
            tiles={seconds}
            onChoose={(tile) => take({ type: "draw_second", player, tiles: [tile] })}
          />
        </>
      )}
      {hand.uncertain.map((tile) => (
        <OtherWormholes key={tile} tile={tile} onDone={(wormholes) => place({ tile, wormholes })} />
      ))}
    </section>
  );
}
