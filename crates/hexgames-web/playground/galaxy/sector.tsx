// A sector as it stands, and the plays that can be made there.

import type { eclipse } from "hexgames";
import type { VNode } from "preact";

import type { Fleet, Hindrance, Standing } from "../worker/galaxy-sectors.js";
import type { Shown } from "../worker/galaxy.js";
import { Disc } from "./parts.js";
import { editSheet } from "./sheet.js";
import { sending, sendShips, take } from "./state.js";
import { counted, neutralsIn, playerName, squareName, tileOf } from "./words.js";

export interface SectorProps {
  shown: Shown;
  sector: Standing;
  at: eclipse.Cell;
}

const HINDRANCES: Record<Hindrance, string | undefined> = {
  immobile: "Starbases never move.",
  unconnected: "No wormhole leads from here to another sector.",
  // The line on pinning says so.
  pinned: undefined,
};

function Squares({ shown, sector, at }: SectorProps): VNode {
  const { owner, cubes } = sector;
  const squares = { ...tileOf(shown, sector.tile)?.squares, orbital: Number(sector.orbital) };
  const each = Object.entries(squares).flatMap(([square, count]) =>
    Array.from({ length: count }, (_, nth) => ({ square, isTaken: nth < (cubes[square] ?? 0) })),
  );
  const colour = shown.players.find(({ id }) => id === owner)?.colour;
  return (
    <div class="squares" role="group" aria-label="Squares">
      {each.map(({ square, isTaken }) => (
        <button
          class={square.replace("_", " ")}
          aria-label={`${isTaken ? "Lift the cube from" : "Colonise"} ${squareName(square)}`}
          disabled={owner === null}
          onClick={() =>
            take(
              isTaken
                ? { type: "remove", at, piece: "cube", square }
                : { type: "colonise", player: owner, at, square },
            )
          }
        >
          <span class="square">{isTaken && <i style={{ background: colour }} />}</span>
          {square.replace("_adv", "")}
        </button>
      ))}
    </div>
  );
}

function FleetLine({ shown, sector, at, fleet }: SectorProps & { fleet: Fleet }): VNode {
  const { player, ships, pinned } = fleet;
  const total = ships.reduce((sum, { count }) => sum + count, 0);
  const free = ships
    .filter(({ hindrance }) => !hindrance)
    .flatMap(({ ship, count }) => Array<eclipse.Ship>(count).fill(ship));
  const pinner = sector.defender ? "the centre’s defender" : "hostile ships";
  const reasons = new Set(ships.map(({ hindrance }) => hindrance && HINDRANCES[hindrance]));
  if (pinned > 0) reasons.add(`Pinned by ${pinner}: ${pinned} of ${total}.`);
  const why = [...reasons].filter(Boolean).join(" ");
  return (
    <div class="fleet" role="group" aria-label={`Ships of ${playerName(shown, player)}`}>
      <Disc player={shown.players[player - 1]} />
      {ships.map(({ ship, count, hindrance }) =>
        hindrance ? (
          <span>{counted(count, ship)}</span>
        ) : (
          <button
            aria-label={`Move one of ${counted(count, ship)}`}
            onClick={() => sendShips(`Move one ${ship}`, player, at, [ship])}
          >
            {counted(count, ship)} ›
          </button>
        ),
      )}
      {free.length > 1 && free.length <= total - pinned && (
        <button
          aria-label="Move all"
          onClick={() => sendShips(`Move ${free.length} ships`, player, at, free)}
        >
          all ›
        </button>
      )}
      {why && <small>{why}</small>}
    </div>
  );
}

/** What a sector without enemies offers: its disc and its discovery. */
export function Spoils({ shown, sector, at }: SectorProps): VNode {
  const { owner, fleets, claims } = sector;
  const holder = claims.find((claim) => claim.player === fleets[0]?.player)?.player ?? owner;
  const finder = holder ?? fleets[0]?.player ?? shown.player;
  const lift = { type: "remove", at, piece: "discovery" };
  const keep = (player: number, before: eclipse.Action[]): void =>
    take((now) => [
      ...before,
      editSheet(now, player, ({ discoveries }) => ({ discoveries: discoveries + 1 })),
    ]);
  const taker = shown.finder;
  return (
    <div class="buttons">
      {claims.map(({ player, actions }) => (
        <button class="primary" onClick={() => take(actions)}>
          Claim for {playerName(shown, player)}
        </button>
      ))}
      {taker?.tile === sector.tile && (
        <button onClick={() => keep(taker.player, [])}>Keep the discovery for points</button>
      )}
      {sector.discovery && neutralsIn(sector).length === 0 && (
        <>
          <button onClick={() => take(lift)}>Use the discovery</button>
          <button onClick={() => keep(finder, [lift])}>Keep it for points</button>
        </>
      )}
    </div>
  );
}

function Influence({ sector: { owner: player, discMoves }, at }: SectorProps): VNode | null {
  if (player === null) return null;
  const ways = discMoves.map((to) => ({ to, step: { type: "move_disc", player, from: at, to } }));
  return (
    <div class="buttons">
      <button onClick={() => take({ type: "remove_disc", player, at })}>Give it up</button>
      {ways.length > 0 && (
        <button onClick={() => (sending.value = { title: "Move the disc", ways })}>
          Move the disc ›
        </button>
      )}
    </div>
  );
}

export function Plays(props: SectorProps): VNode {
  const { shown, sector } = props;
  const neutrals = neutralsIn(sector).map(([piece, count]) => counted(count, piece));
  const holder = sector.owner === null ? "nobody" : playerName(shown, sector.owner);
  const marks = [
    `${tileOf(shown, sector.tile)?.points ?? 0} VP`,
    ...neutrals,
    sector.discovery && "a discovery",
    tileOf(shown, sector.tile)?.artifact && "an artifact",
    sector.monolith && "a monolith",
    sector.warp_portal && "a warp portal",
  ].filter(Boolean);
  return (
    <>
      <small>
        Held by {holder}. {marks.join(", ")}.
      </small>
      <Squares {...props} />
      {sector.fleets.map((fleet) => (
        <FleetLine {...props} fleet={fleet} />
      ))}

      <Spoils {...props} />
      <Influence {...props} />
    </>
  );
}
