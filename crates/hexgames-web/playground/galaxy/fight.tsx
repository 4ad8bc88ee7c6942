// The odds of an attack on a sector, and the record of how it went.

import { useSignal } from "@preact/signals";
import type { eclipse } from "hexgames";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { percent } from "../shell/controls.js";
import { call, Engine } from "../shell/engine.js";
import { same } from "../stage/geometry.js";
import type { Fight as Plan } from "../worker/galaxy-fights.js";
import type { Shown } from "../worker/galaxy.js";
import { Disc, PlayerChoice, useAnswer } from "./parts.js";
import { Spoils, type SectorProps } from "./sector.js";
import { DrawReputation } from "./sheet.js";
import { hasSeenFight, sending, session, take } from "./state.js";
import { counted, neutralsIn, playerName, plainly, tileNumber } from "./words.js";

/** A large battle takes seconds, and the page's own worker must stay free for edits. */
const calculator = new Engine();
let pending = 0;

function oddsOf(
  battle: eclipse.Battle,
  onEstimate: (odds: eclipse.BattleOdds) => void,
): Promise<eclipse.BattleOdds> {
  pending++;
  return calculator.call("battleOdds", battle, onEstimate).finally(() => pending--);
}

function stopCalculating(): void {
  if (pending > 0) calculator.cancel();
}

/** A chance that is never rounded to a certainty. */
function chance(share: number): string {
  const rounded = (100 * share).toFixed(1);
  if (share > 0 && rounded === "0.0") return "<0.1%";
  return 1 - share > 1e-9 && rounded === "100.0" ? ">99.9%" : `${rounded}%`;
}

function forceOf({ ships }: eclipse.Force): string {
  return ships
    .map((squadron) => counted(squadron.count ?? 1, squadron.class).replace(" ", "\u00a0"))
    .join(", ");
}

function Odds({ shown, battle }: { shown: Shown; battle: eclipse.Battle }): VNode {
  const key = JSON.stringify(battle);
  useLayoutEffect(() => stopCalculating, [key]);
  const estimate = useSignal<{ key: string; odds: eclipse.BattleOdds } | undefined>(undefined);
  const [answer, isStale] = useAnswer(
    () => oddsOf(battle, (odds) => (estimate.value = { key, odds })),
    [key],
  );
  const odds = !isStale ? answer : estimate.value?.key === key ? estimate.value.odds : undefined;
  const sides = (["attacker", "defender"] as const).map((side) => ({
    side,
    player: shown.players.find(({ id }) => id === battle[side].player),
    wins: odds?.[`${side}_wins`],
  }));
  return (
    <div class="odds" role="group" aria-label="Odds of the fight">
      {sides.map(({ side, player, wins }) => (
        <p class={side}>
          <Disc player={player} />{" "}
          <strong>
            {wins === undefined ? "…" : odds?.exact ? chance(wins) : `≈${percent(wins)}`}
          </strong>{" "}
          <small>{side === "attacker" ? "attacks" : "defends"}</small>
        </p>
      ))}
      <div class="balance">
        {sides.map(({ player, wins = 0 }) => (
          <i style={{ flexGrow: wins, background: player?.colour }} />
        ))}
      </div>
      {sides.map(({ side }) => (
        <small class={side}>{forceOf(battle[side])}</small>
      ))}
      <details>
        <summary>
          <small>{isStale ? "Working out the odds…" : "Who survives"}</small>
        </summary>
        {odds && !isStale && <Survival shown={shown} odds={odds} />}
      </details>
    </div>
  );
}

function Survival({ shown, odds }: { shown: Shown; odds: eclipse.BattleOdds }): VNode {
  return (
    <ul class="lines">
      {[...odds.attacker, ...odds.defender].map(({ player, class: kind, survive }) => (
        <li>
          {playerName(shown, player)}, {kind}s left:{" "}
          {survive.map((share, nth) => `${nth + 1} or more ${chance(share)}`).join(", ")}
        </li>
      ))}
      <li>
        {odds.sample
          ? `Too large for exact odds: these are from ${odds.sample.battles} battles.`
          : "These odds are exact, if nobody retreats."}
      </li>
    </ul>
  );
}

function Losses({ shown, sector, at }: SectorProps): VNode {
  const ships = [
    ...sector.ships.map(({ player, ship, count }) => ({ player, piece: ship, count })),
    ...neutralsIn(sector).map(([piece, count]) => ({ player: undefined, piece, count })),
  ];
  return (
    <div class="buttons losses" role="group" aria-label="Losses">
      <small>Destroy</small>
      {ships.map(({ player, piece, count }) => (
        <button
          key={`${piece}${player ?? ""}`}
          aria-label={`Destroy one ${piece}${player ? ` of ${playerName(shown, player)}` : ""}`}
          onClick={() => take({ type: "remove", at, piece, player })}
        >
          <Disc player={shown.players.find(({ id }) => id === player)} />
          {piece}
          {count > 1 && ` ×${count}`}
        </button>
      ))}
    </div>
  );
}

/** Pinned ships cannot move, so a retreat is recorded by edits. */
function Retreats({ shown, sector, at }: SectorProps): VNode {
  const offers = sector.fleets.flatMap(({ player, ships, exits }) => {
    const leaving = ships.filter(({ hindrance }) => hindrance !== "immobile");
    const ways = exits.map((to) => ({
      to,
      step: leaving.flatMap(({ ship: piece, count }) => [
        { type: "remove", at, piece, player, count },
        { type: "add", at: to, piece, player, count },
      ]),
    }));
    const title = `${playerName(shown, player)} retreats`;
    return leaving.length > 0 && ways.length > 0 ? [{ player, title, ways, stays: true }] : [];
  });
  return (
    <div class="buttons">
      {offers.map((offer) => (
        <button aria-label={offer.title} onClick={() => (sending.value = offer)}>
          <Disc player={shown.players[offer.player - 1]} /> Retreat ›
        </button>
      ))}
    </div>
  );
}

/** Whoever has come into the sector, or else the next player who does not hold it. */
function likelyAttacker({ shown: { players, player }, sector }: SectorProps): number {
  const inTurn = [...players.slice(player - 1), ...players.slice(0, player - 1)]
    .map(({ id }) => id)
    .filter((id) => id !== sector.owner);
  const isThere = (id: number): boolean => sector.fleets.some((fleet) => fleet.player === id);
  return (sector.isContested ? inTurn.find(isThere) : inTurn.find((id) => !isThere(id))) ?? player;
}

function Forces(props: {
  shown: Shown;
  plan: Plan;
  onChange(keys: Partial<eclipse.Attack>): void;
}): VNode {
  const { fleets, opponents, against } = props.plan;
  const toggled = (cell: eclipse.Cell): eclipse.Cell[] =>
    fleets.filter((it) => it.joins !== same(it.cell, cell)).map((it) => it.cell);
  return (
    <>
      {fleets.length > 0 && (
        <div class="buttons" role="group" aria-label="Fleets that join">
          <small>With ships from</small>
          {fleets.map(({ cell, tile, moves, joins }) => (
            <button aria-pressed={joins} onClick={() => props.onChange({ from: toggled(cell) })}>
              {tileNumber(tile)}{" "}
              <small>{moves === undefined ? "no route" : counted(moves, "move")}</small>
            </button>
          ))}
        </div>
      )}
      {opponents.length > 1 && (
        <div class="buttons" role="group" aria-label="Opponent">
          <small>Against</small>
          {opponents.map((it) => (
            <button aria-pressed={it === against} onClick={() => props.onChange({ against: it })}>
              {playerName(props.shown, it)}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

export function Fight(props: SectorProps): VNode {
  const { shown, sector, at } = props;
  const attack = useSignal<eclipse.Attack>({ player: likelyAttacker(props), at });
  const isRecorded = hasSeenFight.value;
  const recipe = session.shown.value?.recipe ?? session.recipe.value;
  const [plan, isStale] = useAnswer(
    () => call("planFight", { recipe, ...attack.value }),
    [shown, attack.value],
  );
  const { player } = attack.value;
  const isOver = isRecorded && !sector.isContested;
  const verdict = ({ battle, against }: Plan): VNode => {
    if ("code" in battle) {
      const lack = `${playerName(shown, player)} has no ship here, and none is chosen to come.`;
      return <p>{battle.code === "no_attacker" ? lack : plainly(battle.message, shown)}</p>;
    }
    if (against === undefined) return <p>No ship here would fight {playerName(shown, player)}.</p>;
    return <Odds shown={shown} battle={battle} />;
  };
  return (
    <div class="stack" aria-busy={isStale}>
      {plan && !isOver && verdict(plan)}
      {isOver && (
        <>
          <Spoils {...props} />
          <DrawReputation shown={shown} first={player} />
        </>
      )}
      {isRecorded && sector.ships.length + neutralsIn(sector).length > 0 && <Losses {...props} />}
      {!isOver && (
        <>
          {sector.isContested && <Retreats {...props} />}
          <PlayerChoice
            label="Odds for"
            players={shown.players}
            value={player}
            onChange={(id) => (attack.value = { player: id, at })}
          />
          {plan && (
            <Forces
              shown={shown}
              plan={plan}
              onChange={(keys) => (attack.value = { ...attack.value, ...keys })}
            />
          )}
        </>
      )}
    </div>
  );
}
