// A player's ships and abilities, and the neutral ships.

import { useSignal } from "@preact/signals";
import type { eclipse } from "hexgames";
import type { VNode } from "preact";

import { capital, Choice, Section, Switch } from "../shell/controls.js";
import type { Player, Shown } from "../worker/galaxy.js";
import { SHIPS, Stepper } from "./parts.js";
import { take } from "./state.js";

type Change = (blueprint: eclipse.Blueprint) => Partial<eclipse.Blueprint>;

const FIGURES = ["initiative", "hull", "computer", "shield"] as const;
/** The kinds of dice, which do 1 to 4 damage. */
const DICE = ["ion", "plasma", "soliton", "antimatter"];
const ABILITIES = [
  "wormhole_generator",
  "cloaking_device",
  "jump_drive",
  "antimatter_splitter",
  "draw_two",
  "ancient_truce",
];

function Dice(props: {
  weapon: "cannon" | "missile";
  dice: number[];
  edit(change: (dice: number[]) => number[]): void;
}): VNode {
  const { weapon, dice } = props;
  const step = (damage: number, by: number): void =>
    props.edit((now) =>
      by > 0 ? [...now, damage] : now.filter((_, nth) => nth !== now.indexOf(damage)),
    );
  return (
    <div class="steppers">
      {DICE.map((name, nth) => (
        <Stepper
          label={`${name} ${weapon}s`}
          value={dice.filter((it) => it === nth + 1).length}
          onStep={(by) => step(nth + 1, by)}
        />
      ))}
    </div>
  );
}

export function Blueprints({ shown, player }: { shown: Shown; player: Player }): VNode {
  const kind = useSignal<string>("interceptor");
  const [name, neutrals] = [kind.value, Object.keys(shown.view.neutral_blueprints)];
  const owner = neutrals.includes(name) ? undefined : player.id;
  const blueprintIn = ({ view }: Shown): eclipse.Blueprint | undefined =>
    (owner ? view.players[owner - 1]?.blueprints : view.neutral_blueprints)?.[name];
  const edit = (change: Change): void =>
    take((now) => {
      const old = blueprintIn(now);
      return { type: "blueprint", player: owner, class: name, ...(old && change(old)) };
    });
  const blueprint = blueprintIn(shown);
  return (
    <Section title="Blueprints" note={player.name}>
      <Choice
        label="Ship"
        value={name}
        options={[...SHIPS, ...neutrals.map((it) => [it, `${it} (neutral)`] as const)]}
        onChange={(next) => (kind.value = next)}
      />
      <div class="steppers">
        {FIGURES.map((figure) => (
          <Stepper
            label={figure}
            value={blueprint?.[figure] ?? 0}
            least={figure === "initiative" ? -Infinity : 0}
            onStep={(by) => edit((old) => ({ [figure]: old[figure] + by }))}
          />
        ))}
      </div>
      <small>Dice: ion does 1 damage, plasma 2, soliton 3 and antimatter 4</small>
      {(["cannon", "missile"] as const).map((weapon) => (
        <Dice
          weapon={weapon}
          dice={blueprint?.[`${weapon}s`] ?? []}
          edit={(change) => edit((old) => ({ [`${weapon}s`]: change(old[`${weapon}s`]) }))}
        />
      ))}
    </Section>
  );
}

export function Abilities({ player }: { player: Player }): VNode {
  return (
    <Section title="Abilities" note={player.name}>
      <div class="pairs">
        {ABILITIES.map((ability) => (
          <Switch
            label={capital(ability)}
            value={player.abilities.includes(ability)}
            onChange={(isOn) =>
              take({ type: isOn ? "grant" : "revoke", player: player.id, ability })
            }
          />
        ))}
      </div>
    </Section>
  );
}
