// A player's score sheet: the points that do not lie on the map.

import { useSignal } from "@preact/signals";
import type { eclipse } from "hexgames";
import type { VNode } from "preact";

import { Section, Switch } from "../shell/controls.js";
import type { Player, Shown } from "../worker/galaxy.js";
import { PlayerChoice, Stepper } from "./parts.js";
import { take } from "./state.js";
import { counted } from "./words.js";

type Change = (sheet: eclipse.Sheet) => Partial<eclipse.Sheet>;

const REPUTATIONS = [1, 2, 3, 4];
const TRACKS = ["military", "grid", "nano"];
const COUNTS = {
  ambassadors: "ambassadors",
  discoveries: "discoveries kept",
  other: "other points",
};

export function editSheet({ players }: Shown, player: number, change: Change): eclipse.Action {
  const sheet = players[player - 1]?.score;
  return { type: "score", player, ...(sheet && change(sheet)) };
}

function edit(player: number, change: Change): void {
  take((now) => editSheet(now, player, change));
}

function AddReputation({ player }: { player: Player }): VNode {
  const add = (value: number): void =>
    edit(player.id, ({ reputation = [] }) => ({ reputation: [...reputation, value] }));
  return (
    <div class="buttons" role="group" aria-label="Add a reputation tile">
      {REPUTATIONS.map((value) => (
        <button aria-label={`Add a reputation of ${value}`} onClick={() => add(value)}>
          +{value}
        </button>
      ))}
      <small>{counted(player.score.reputation_tiles, "tile")} face down</small>
    </div>
  );
}

/** After a fight, for each who took part. */
export function DrawReputation({ shown, first }: { shown: Shown; first: number }): VNode {
  const picked = useSignal(first);
  const player = shown.players[picked.value - 1];
  return (
    <>
      <PlayerChoice
        label="Reputation for"
        players={shown.players}
        value={picked.value}
        onChange={(id) => (picked.value = id)}
      />
      {player && <AddReputation player={player} />}
    </>
  );
}

function Reputation({ player }: { player: Player }): VNode {
  const isSeen = useSignal(false);
  const values = player.score.reputation ?? [];
  const giveBack = (nth: number): void =>
    edit(player.id, ({ reputation }) => ({ reputation: reputation?.toSpliced(nth, 1) }));
  return (
    <>
      <small>Reputation</small>
      <AddReputation player={player} />
      {values.length > 0 && (
        <div class="buttons">
          <button onClick={() => (isSeen.value = !isSeen.value)}>
            {isSeen.value ? "Hide them" : "Look at them"}
          </button>
          {isSeen.value &&
            values.map((value, nth) => (
              <button aria-label={`Give back the ${value}`} onClick={() => giveBack(nth)}>
                <strong>{value}</strong> ×
              </button>
            ))}
        </div>
      )}
    </>
  );
}

export function Sheet({ player }: { player: Player }): VNode {
  const { id, score } = player;
  // There is one card, so whoever had it loses it.
  const betray = (traitor: boolean): void =>
    take(({ players }) =>
      players
        .filter((other) => other.id === id || other.score.traitor)
        .map((other) => ({ type: "score", player: other.id, traitor: traitor && other.id === id })),
    );
  const research = (track: number, by: number): void =>
    edit(id, ({ technologies }) => ({
      technologies: technologies.map((count, nth) => (nth === track ? count + by : count)),
    }));
  return (
    <Section title="Score sheet" note={player.name}>
      <Reputation key={id} player={player} />
      <small>Technologies on each track, with the printed ones</small>
      <div class="steppers">
        {TRACKS.map((label, track) => (
          <Stepper
            label={label}
            value={score.technologies[track] ?? 0}
            onStep={(by) => research(track, by)}
          />
        ))}
        {(Object.keys(COUNTS) as (keyof typeof COUNTS)[]).map((key) => (
          <Stepper
            label={COUNTS[key]}
            value={score[key]}
            least={key === "other" ? -Infinity : 0}
            onStep={(by) => edit(id, (sheet) => ({ [key]: sheet[key] + by }))}
          />
        ))}
      </div>
      <Switch label="Holds the traitor card" value={score.traitor} onChange={betray} />
    </Section>
  );
}
