import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";

import { Section, Switch } from "../shell/controls.js";
import type { Export } from "../worker/canal-export.js";

const KINDS = [
  ["png", "PNG"],
  ["svg", "SVG"],
  ["map", "Map file"],
  ["tiled", "Tiled JSON"],
  ["tmx", "Tiled TMX"],
  ["placements", "Placements"],
] as const;

/** The downloads that a map and a world's region have in common. */
export function Exports(props: {
  note?: string;
  disabled: boolean;
  save(what: Export): void;
  children?: ComponentChildren;
}): VNode {
  const flat = useSignal(false);
  return (
    <Section title="Download" note={props.note}>
      <div class="buttons">
        {KINDS.map(([kind, label]) => (
          <button disabled={props.disabled} onClick={() => props.save({ kind, flat: flat.value })}>
            {label}
          </button>
        ))}
        {props.children}
      </div>
      <Switch label="Flat-top hexes" value={flat.value} onChange={(on) => (flat.value = on)} />
    </Section>
  );
}

/** The command lines that give what is on show. */
export function Commands({ lines, save }: { lines: string[]; save: () => void }): VNode {
  return (
    <Section title="Command line" note="for exactly this">
      <pre tabIndex={0} aria-label="Commands">
        {lines.join("\n")}
      </pre>
      <button onClick={save}>Download the files for it</button>
    </Section>
  );
}
