// The score, what each player holds, and the odds of each zone.

import { useSignal } from "@preact/signals";
import type { eclipse } from "hexgames";
import type { VNode } from "preact";

import { capital, percent, Section, Switch } from "../shell/controls.js";
import { centre, nameOf, same } from "../stage/geometry.js";
import type { Player, Shown } from "../worker/galaxy.js";
import { Disc, SHIPS } from "./parts.js";
import { camera, choose, chosen } from "./state.js";
import { playerName, squareName } from "./words.js";

type Row = [label: string, cell: (player: Player) => string | number];

const PARTS = [
  "sectors",
  "monoliths",
  "reputation",
  "ambassadors",
  "discoveries",
  "technologies",
  "traitor",
  "species",
  "other",
] as const;

/** A column for each player. Rows that have nothing for anybody are left out. */
function ByPlayer(props: { label: string; players: Player[]; rows: Row[] }): VNode {
  const { label, players } = props;
  const rows = props.rows.filter(([, cell], nth) => nth === 0 || players.some(cell));
  return (
    <table class={`by-player ${label.toLowerCase()}`} aria-label={label}>
      <thead>
        <tr>
          <td />
          {players.map((player) => (
            <th scope="col" aria-label={player.name}>
              <Disc player={player} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, cell]) => (
          <tr>
            <th scope="row">{capital(name)}</th>
            {players.map((player) => (
              <td>{cell(player) || 0}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Score({ shown: { players } }: { shown: Shown }): VNode {
  const isRevealed = useSignal(false);
  const scoreOf = (player: Player): eclipse.Score =>
    isRevealed.value ? player.holdings.score : player.openScore;
  const hidden = (player: Player): number =>
    scoreOf(player).reputation === null ? scoreOf(player).reputation_tiles : 0;
  const rows: Row[] = [
    ["total", (player) => `${scoreOf(player).total}${hidden(player) ? "+" : ""}`],
    ...PARTS.map((part): Row => [
      part,
      (player) => scoreOf(player)[part] ?? (hidden(player) && `${hidden(player)}×?`),
    ]),
  ];
  return (
    <Section title="Score" open>
      <ByPlayer label="Score" players={players} rows={rows} />
      {players.some(({ score }) => score.reputation_tiles > 0) && (
        <Switch
          label="Reveal the reputation tiles"
          value={isRevealed.value}
          onChange={(isOn) => (isRevealed.value = isOn)}
        />
      )}
      <p class="roll">
        {players.map((player) => (
          <small>
            <Disc player={player} /> {player.name}
          </small>
        ))}
      </p>
    </Section>
  );
}

export function Tally({ shown: { players } }: { shown: Shown }): VNode {
  const squares = Object.keys(players[0]?.holdings.cubes ?? {});
  const settled = (square: string): Row => [
    squareName(square),
    ({ holdings }) => {
      const [cubes = 0, free = 0] = [holdings.cubes[square], holdings.free_squares[square]];
      return cubes + free && `${cubes}/${cubes + free}`;
    },
  ];
  const rows: Row[] = [
    ...(["sectors", "artifacts", "monoliths"] as const).map((key): Row => [
      key,
      ({ holdings }) => holdings[key],
    ]),
    ...squares.map(settled),
    ...SHIPS.map((ship): Row => [`${ship}s`, ({ holdings }) => holdings.ships[ship]]),
    ["connected to", ({ holdings }) => holdings.connected.join(" ")],
  ];
  return (
    <Section title="Tally">
      <ByPlayer label="Tally" players={players} rows={rows} />
      <p class="hint">1/2 is one cube, on two squares of that kind.</p>
    </Section>
  );
}

export function Odds({ shown }: { shown: Shown }): VNode {
  return (
    <Section title="Odds of exploring" note={playerName(shown, shown.player)}>
      <table aria-label="Odds">
        <thead>
          <tr>
            {["Zone", "Fits", "Ancients", "Discovery", "VP"].map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.zones.map(({ cell, ring, odds }) => (
            <tr>
              <th scope="row">
                <button
                  class="link"
                  aria-pressed={same(cell, chosen.value)}
                  onClick={() => {
                    choose(cell);
                    camera.reveal(centre(cell));
                  }}
                >
                  {ring} {nameOf(cell)}
                </button>
              </th>
              <td>{percent(odds.placeable.value)}</td>
              <td>{percent(odds.ancients.value)}</td>
              <td>{percent(odds.discovery.value)}</td>
              <td>{odds.expected_points.value.toFixed(1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
