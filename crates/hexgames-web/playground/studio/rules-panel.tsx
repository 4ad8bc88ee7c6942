import type { canal } from "hexgames";
import type { VNode } from "preact";

import { Choice, NumberField, ProblemList, Remove, Section, Switch } from "../shell/controls.js";
import { subject, tileNames, tilesInfo } from "./palette.js";
import { change, config, generate, problemsAt } from "./state.js";
import { SWITCHES } from "./words.js";

/** A list with one item replaced, or without it. */
export function edited<T>(list: T[], index: number, item?: T): T[] {
  return list.flatMap((old, at) => (at === index ? (item === undefined ? [] : [item]) : [old]));
}

/** One tile or tag. A file may list several; they show together, and choosing replaces them. */
function Names(props: { label: string; names: string[]; onChange(names: string[]): void }): VNode {
  return (
    <Choice
      label={props.label}
      value={props.names.join(" + ")}
      options={tileNames.value}
      onChange={(name) => props.onChange([name])}
    />
  );
}

function Counts(): VNode {
  const counts = config.value.counts ?? [];
  return (
    <>
      {counts.map(({ tile, tiles = [tile ?? ""], min, max }, index) => {
        const set = (keys?: canal.Count): void =>
          change({ counts: edited(counts, index, keys && { tiles, min, max, ...keys }) });
        return (
          <div class="row">
            <Names label="Count" names={tiles} onChange={(names) => set({ tiles: names })} />
            <NumberField label="At least" value={min} onChange={(n) => set({ min: n })} />
            <NumberField
              label="At most"
              value={max}
              placeholder="any"
              onChange={(n) => set({ max: n })}
            />
            <Remove what="this count" onClick={() => set()} />
          </div>
        );
      })}
    </>
  );
}

function Spacings(): VNode {
  const spacing = config.value.spacing ?? [];
  return (
    <>
      {spacing.map((rule, index) => {
        const set = (keys?: Partial<canal.Spacing>): void =>
          change({ spacing: edited(spacing, index, keys && { ...rule, ...keys }) });
        return (
          <div class="row">
            <Names label="Keep" names={rule.tiles} onChange={(tiles) => set({ tiles })} />
            <Names
              label="Away from"
              names={rule.from ?? rule.tiles}
              onChange={(from) => set({ from })}
            />
            <NumberField label="Steps" value={rule.min} onChange={(min = 2) => set({ min })} />
            <Remove what="this spacing" onClick={() => set()} />
          </div>
        );
      })}
    </>
  );
}

function ruleOf({ name, sockets, drains_to }: canal.Network): string {
  const lines = name ?? `${sockets.join(" and ")} sides`;
  return drains_to ? `All ${lines} lead to ${drains_to.join(" or ")}` : `All ${lines} are joined`;
}

/** The set's own networks and any that a config brought, each with its switch. */
function Networks(): VNode {
  const on = config.value.networks ?? [];
  const nameOf = ({ sockets }: { sockets: string[] }): string => sockets.join(" and ");
  const hasRoads = tilesInfo.value?.tiles.some((tile) => tile.sockets.includes("road"));
  const known = [...(tilesInfo.value?.defaults.networks ?? []), ...on];
  if (hasRoads && !known.some(({ sockets }) => sockets.includes("road")))
    known.push({ name: "roads", sockets: ["road"] });
  return (
    <>
      {[...new Map(known.map((network) => [nameOf(network), network]))].map(([name, network]) => {
        const others = on.filter((other) => nameOf(other) !== name);
        return (
          <Switch
            label={ruleOf(network)}
            value={others.length < on.length}
            onChange={(isOn) => change({ networks: isOn ? [...others, network] : others })}
          />
        );
      })}
    </>
  );
}

export function RulesPanel(): VNode {
  const now = config.value;
  const keys = [
    "levels",
    "min_path_length",
    "max_path_length",
    "wrap",
    "strategy",
    "max_attempts",
    "rim",
    "counts",
    "spacing",
    "networks",
  ];
  const problems = problemsAt(...Object.keys(SWITCHES), ...keys);
  return (
    <Section title="Rules" faulty={problems.length > 0}>
      <ProblemList problems={problems} />
      {(Object.entries(SWITCHES) as [keyof typeof SWITCHES, string][]).map(([key, label]) => (
        <Switch label={label} value={now[key] ?? true} onChange={(on) => change({ [key]: on })} />
      ))}
      <Networks />
      <div class="row">
        <NumberField
          label="Route at least"
          value={now.min_path_length}
          placeholder="any"
          onChange={(n) => change({ min_path_length: n })}
        />
        <NumberField
          label="Route at most"
          value={now.max_path_length}
          placeholder="any"
          onChange={(n) => change({ max_path_length: n })}
        />
        <NumberField
          label="Attempts"
          value={now.max_attempts}
          onChange={(n) => change({ max_attempts: n })}
        />
      </div>
      <Counts />
      <Spacings />
      <div class="row">
        <button
          onClick={() =>
            change({ counts: [...(now.counts ?? []), { tile: subject.value, min: 1 }] })
          }
        >
          Add a count
        </button>
        <button
          onClick={() =>
            change({ spacing: [...(now.spacing ?? []), { tiles: [subject.value], min: 2 }] })
          }
        >
          Add a spacing
        </button>
      </div>
      <p class="hint">These three generate a new map.</p>
      <div class="row">
        <NumberField
          label="Levels"
          value={now.levels}
          placeholder="auto"
          onChange={(levels) => generate({ levels })}
        />
        <Choice
          label="Edges join"
          value={now.wrap ?? "none"}
          options={[
            ["none", "nowhere"],
            ["east_west", "east to west"],
            ["both", "both ways"],
          ]}
          onChange={(wrap) => generate({ wrap })}
        />
        <Choice
          label="Strategy"
          value={now.strategy ?? "grown"}
          options={["grown", "baseline"]}
          onChange={(strategy) => generate({ strategy })}
        />
      </div>
    </Section>
  );
}
