import type { knights } from "hexgames";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Choice, OpenFiles, Section, SeedField, spaced } from "../shell/controls.js";
import { call } from "../shell/engine.js";
import { download } from "../shell/notice.js";
import type { Shown } from "../worker/battle.js";
import { select, selected } from "./orders.js";
import { nameOfStart, seatOf, SIDE_NAMES } from "./recipe.js";
import { openFile, seat, session, startBattle, startShipped } from "./state.js";

const SEATS = [
  ["human", "a person"],
  ["random", "random: easy"],
  ["greedy", "greedy: fair"],
  ["search", "search: hard"],
] as const;

export function Aims({ briefing }: Shown): VNode {
  return (
    <Section title="Objectives" note={briefing.name} open>
      {briefing.description && <p class="hint">{briefing.description}</p>}
      <ul class="plain">
        {briefing.victory.map((line) => (
          <li>{line}</li>
        ))}
      </ul>
    </Section>
  );
}

export function Log({ log }: Shown): VNode {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [log]);
  return (
    <Section title="Log" open>
      <ol class="log" ref={list} tabIndex={0} aria-label="Log">
        {log.map((line) => (
          <li>{line}</li>
        ))}
        {log.length === 0 && <li>Nothing has happened yet.</li>}
      </ol>
    </Section>
  );
}

export function Armies({ view, ready, watcher }: Shown): VNode {
  const living = new Map(view.units.map((unit) => [unit.id, unit]));
  const row = ({ id, name, player, destroyed, arrives, reserve }: knights.RosterEntry): VNode => {
    const unit = living.get(id);
    const coming = arrives ? `due in round ${arrives.round}` : reserve && "in reserve";
    return (
      <button
        class={`soldier side-${player}`}
        disabled={!unit || player !== watcher}
        aria-pressed={!!unit && unit === selected.value}
        onClick={() => select(unit)}
      >
        <span>{name}</span>
        <small>
          {unit
            ? `${ready.includes(id) ? `${unit.action_points} AP · ` : ""}${unit.soldiers}/${unit.max_soldiers}`
            : destroyed
              ? "lost"
              : (coming ?? "unseen")}
        </small>
      </button>
    );
  };
  const own = view.roster.filter(({ player }) => player === watcher);
  return (
    <Section title="Armies">
      <div>{[...own, ...view.roster.filter(({ player }) => player !== watcher)].map(row)}</div>
    </Section>
  );
}

function save(kind: "save" | "replay" | "svg"): void {
  download(session.queue(() => call("saveBattle", { recipe: session.recipe.value, kind })));
}

export function Setup({ shipped }: { shipped: string[] }): VNode {
  const recipe = session.recipe.value;
  const { start, seed } = recipe;
  const isShipped = typeof start === "string" || start.isShipped;
  return (
    <Section title="Battle" open>
      <div class="row">
        <Choice
          label="Scenario"
          value={nameOfStart(start) + (isShipped ? "" : " (your own)")}
          options={shipped.map((name) => [name, spaced(name)] as const)}
          onChange={(name) => void startShipped(name)}
        />
        <OpenFiles label="Open a file…" onFiles={(files) => void openFile(files)} />
      </div>
      <div class="row">
        {([1, 2] as const).map((player) => (
          <Choice
            label={SIDE_NAMES[player]}
            value={seatOf(recipe, player)}
            options={SEATS}
            onChange={(who) => seat(player, who)}
          />
        ))}
      </div>
      {(typeof start === "string" || !start.isSave) && (
        <SeedField value={seed} onChange={(next) => void startBattle({ seed: next })} />
      )}
      <div class="buttons">
        <button disabled={recipe.steps.length === 0} onClick={() => void startBattle({})}>
          Start again
        </button>
        <button disabled={!session.canUndo.value} onClick={session.undo}>
          Last battle
        </button>
        <button disabled={!session.canRedo.value} onClick={session.redo}>
          Later battle
        </button>
      </div>
      <div class="buttons">
        <button onClick={() => save("save")}>Save</button>
        <button onClick={() => save("replay")}>Replay page</button>
        <button onClick={() => save("svg")}>SVG</button>
      </div>
      <p class="hint">A save and a replay page show both sides’ orders.</p>
    </Section>
  );
}
