// The panels about the game as a whole: its setup, its log and its files.

import type { VNode } from "preact";

import { Choice, OpenFiles, Section, SeedField, spaced, Switch } from "../shell/controls.js";
import { call } from "../shell/engine.js";
import { download } from "../shell/notice.js";
import type { Shown } from "../worker/galaxy.js";
import type { Table } from "./recipe.js";
import { openFile, session, setUp, take } from "./state.js";
import { narrate } from "./words.js";

export function Setup({ shown }: { shown: Shown }): VNode {
  const { table, seed, choices } = shown;
  const { seats } = table;
  const { opened } = session.recipe.value;
  const edition = choices.find((it) => it.edition === table.edition);
  const species = new Map((edition?.species ?? []).map(({ id, name }) => [id, name]));
  for (const player of shown.players) species.set(player.species, player.name);
  const change = (keys: Partial<Table>): void => void setUp({ table: { ...table, ...keys } });
  // Whoever has that species already gets the other's.
  const seat = (at: number, id: string): void =>
    change({
      seats: seats
        .map((it) => (it.species === id ? { ...seats[at] } : it))
        .with(at, { species: id }),
    });
  const toggled = (module: string, isOn: boolean): string[] =>
    isOn ? [...table.modules, module] : table.modules.filter((other) => other !== module);
  return (
    <Section title="Setup" note={opened ? `from ${opened.name}` : `${table.players} players`}>
      <div class="row">
        <Choice
          label="Edition"
          value={table.edition}
          options={choices.map((it) => [it.edition, spaced(it.edition)] as const)}
          onChange={(next) => change({ edition: next, modules: [], tile_set: undefined })}
        />
        <Choice
          label="Players"
          value={String(table.players)}
          options={["2", "3", "4", "5", "6"]}
          onChange={(count) =>
            change({ players: Number(count), seats: seats.slice(0, Number(count)) })
          }
        />
      </div>
      <div class="pairs">
        {seats.map((it, at) => (
          <Choice
            label={`Player ${at + 1}`}
            value={it.species ?? ""}
            options={[...species]}
            onChange={(id) => seat(at, id)}
          />
        ))}
      </div>
      {edition?.modules.map((module) => (
        <Switch
          label={`With the ${spaced(module)}`}
          value={table.modules.includes(module)}
          onChange={(isOn) => change({ modules: toggled(module, isOn) })}
        />
      ))}
      <SeedField value={seed} onChange={(next) => void setUp({ seed: next })} />
      <p class="hint">Any change here deals a new galaxy. Undo brings the last one back.</p>
    </Section>
  );
}

export function Log({ shown }: { shown: Shown }): VNode {
  return (
    <Section title="Log" note="latest first">
      <ol class="log newest-first" tabIndex={0} aria-label="Log">
        {shown.log.map((action) => (
          <li>{narrate(action, shown)}</li>
        ))}
        {shown.log.length === 0 && <li>Nothing has happened yet.</li>}
      </ol>
      <div class="buttons">
        <button disabled={shown.log.length === 0} onClick={() => take("undo")}>
          Strike out the latest
        </button>
      </div>
    </Section>
  );
}

function save(kind: "json" | "svg"): void {
  download(session.queue(() => call("saveGalaxy", { recipe: session.recipe.value, kind })));
}

export function Game({ shown }: { shown: Shown }): VNode {
  return (
    <Section title="Game" open>
      <div class="buttons">
        <button onClick={() => save("json")}>Save</button>
        <button onClick={() => save("svg")}>SVG</button>
        <OpenFiles label="Open a file…" onFiles={(files) => void openFile(files)} />
        <button disabled={!!shown.hand} onClick={() => take("simulate")}>
          Explore the rest
        </button>
      </div>
    </Section>
  );
}
