// The card that is always in view: the chosen unit's orders, the other side's turn, or the outcome.

import type { knights } from "hexgames";
import type { VNode } from "preact";

import { Icon, spaced } from "../shell/controls.js";
import { same, fromOffset, SIDES } from "../stage/geometry.js";
import type { Order, Shown } from "../worker/battle.js";
import {
  aim,
  give,
  journey,
  orders,
  ordersAt,
  ownUnitsAt,
  select,
  selected,
  targetOf,
} from "./orders.js";
import { SIDE_NAMES } from "./recipe.js";
import { isComputersMove, scene, session, startBattle, startShipped } from "./state.js";
import { foretell, statesOf, verb } from "./words.js";

function Lines({ lines }: { lines: string[] }): VNode {
  return (
    <ul class="lines">
      {lines.map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
}

function Offer({ order }: { order: Order }): VNode {
  return (
    <div class="offer">
      <button class="primary" onClick={() => give(order.command)}>
        {verb(order)}
      </button>
      {order.forecast ? (
        <div>
          {foretell(order.forecast).map(([gist, detail]) => (
            <p>
              <strong>{gist}</strong>
              {detail && <small>, {detail}</small>}
            </p>
          ))}
        </div>
      ) : (
        <small class="again">Or tap the hex again.</small>
      )}
    </div>
  );
}

function FarWay({ way }: { way: knights.Journey | string }): VNode {
  if (typeof way === "string") return <p class="sentence">{way.replaceAll("_", " ")}.</p>;
  const stop = way.stops.map(fromOffset)[0];
  const leg = orders.value?.find(({ command }) => "to" in command && same(targetOf(command), stop));
  return (
    <div class="offer">
      {leg && (
        <button class="primary" onClick={() => give(leg.command)}>
          Set out
        </button>
      )}
      <span>The way there takes {way.turns} turns.</span>
    </div>
  );
}

function Meter({ label, value, most }: { label: string; value: number; most?: number }): VNode {
  return (
    <p>
      <strong>{value}</strong>
      {most !== undefined && `/${most}`} <small>{label}</small>
    </p>
  );
}

function Facing({ unit }: { unit: knights.Unit }): VNode {
  const turns = (orders.value ?? []).map(({ command }) => "facing" in command && command.facing);
  return (
    <div class="row facing" role="group" aria-label="Facing">
      <small>Face</small>
      {SIDES.map(([facing], side) => (
        <button
          aria-label={`Face ${spaced(facing)}`}
          aria-pressed={unit.facing === facing}
          disabled={!turns.includes(facing)}
          style={{ "--turn": `${-60 * side}deg` }}
          onClick={() => give({ type: "rotate", unit: unit.id, facing })}
        >
          <Icon path="M4 12h16M14 6l6 6-6 6" />
        </button>
      ))}
    </div>
  );
}

function UnitCard({ unit, lines }: { unit: knights.Unit; lines: string[] }): VNode {
  const aimed = ordersAt(aim.value);
  const breakaways = (orders.value ?? []).filter(({ command }) => command.type === "breakaway");
  const [friend] = aimed.length > 0 ? ownUnitsAt(aim.value) : [];
  const isAiming = aimed.length > 0 || journey.value !== undefined;
  return (
    <section class="card stack" aria-label="Selected unit" aria-busy={!orders.value}>
      <p>
        <strong>{unit.name}</strong>{" "}
        <small>{[spaced(unit.type), ...statesOf(unit)].join(", ")}</small>
      </p>
      {aimed.map((order) => (
        <Offer order={order} />
      ))}
      {friend && <button onClick={() => select(friend)}>Choose {friend.name} instead</button>}
      {journey.value !== undefined && <FarWay way={journey.value} />}
      <div class="meters">
        <Meter label="AP" value={unit.action_points} most={unit.max_action_points} />
        <Meter label="soldiers" value={unit.soldiers} most={unit.max_soldiers} />
        <Meter label="morale" value={unit.morale} />
        <Meter label="will" value={unit.will} />
      </div>
      {!isAiming && (
        <>
          <Lines lines={lines} />
          {breakaways.map((order) => (
            <Offer order={order} />
          ))}
          <Facing unit={unit} />
        </>
      )}
    </section>
  );
}

function Outcome({ view, log, sequel }: Shown): VNode {
  const goesOn = sequel !== undefined && view.outcome?.winner === 1;
  const survivors = view.units.filter(({ key }) => key !== undefined);
  return (
    <section class="card stack" aria-label="Outcome">
      <strong>{log.at(-1)}</strong>
      <div class="buttons">
        {goesOn && (
          <button class="primary" onClick={() => void startShipped(sequel, session.recipe.value)}>
            On to the next battle
          </button>
        )}
        <button onClick={() => void startBattle({})}>Fight it again</button>
      </div>
      {goesOn && (
        <small>
          These march on:{" "}
          {survivors.map(({ name, soldiers }) => `${name} (${soldiers})`).join(", ") || "nobody"}.
        </small>
      )}
    </section>
  );
}

export function Card({ shown }: { shown: Shown }): VNode {
  const { view, briefing, latest, news, ready } = shown;
  if (scene.value) {
    return (
      <section class="card stack" aria-label="Their move">
        <Lines lines={scene.value.lines} />
      </section>
    );
  }
  if (view.outcome) return <Outcome {...shown} />;
  if (selected.value) return <UnitCard unit={selected.value} lines={latest.lines} />;

  return (
    <section class="card stack" aria-label="Next step">
      <strong>
        {isComputersMove.value
          ? `The computer plays ${SIDE_NAMES[view.current_player]}.`
          : ready.length > 0
            ? "Choose a unit, then where it should go or whom it should strike."
            : "No unit can move or strike. End your turn."}
      </strong>
      <Lines lines={news.length > 0 ? news : briefing.victory.slice(0, 1)} />
    </section>
  );
}
