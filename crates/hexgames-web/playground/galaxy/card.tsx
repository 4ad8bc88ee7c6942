// The card that is always in view: what has been chosen on the map, and what can be done with it.

import type { VNode } from "preact";

import { same } from "../stage/geometry.js";
import type { Shown } from "../worker/galaxy.js";
import { Corrections, Pieces } from "./edits.js";
import { HandCard, ZoneCard } from "./explore.js";
import { Fight } from "./fight.js";
import { Disc, Heading } from "./parts.js";
import { Plays, type SectorProps } from "./sector.js";
import { choose, chosen, send, sending, tab, type Sending, type Tab } from "./state.js";
import { counted, playerName, tileNumber } from "./words.js";

const TABS: Record<Tab, (props: SectorProps) => VNode> = {
  Sector: Plays,
  Pieces,
  Fight,
  Tile: Corrections,
};

function SectorCard(props: SectorProps): VNode {
  const { shown, sector } = props;
  const owner = shown.players.find(({ id }) => id === sector.owner);
  const Body = TABS[tab.value];
  return (
    <section class="card stack" aria-label="Sector">
      <Heading>
        <p>
          {owner && <Disc player={owner} />}{" "}
          <strong>
            <span class="unseen">Tile </span>
            {tileNumber(sector.tile)}
          </strong>
        </p>
        <div class="tabs" role="group" aria-label="Show">
          {(Object.keys(TABS) as Tab[]).map((name) => (
            <button aria-pressed={name === tab.value} onClick={() => (tab.value = name)}>
              {name}
            </button>
          ))}
        </div>
      </Heading>
      <Body {...props} />
    </section>
  );
}

function SendingCard({ shown, title, ways }: Sending & { shown: Shown }): VNode {
  return (
    <section class="card stack" aria-label="Move">
      <div class="line heading">
        <strong>{title}</strong>
        <button onClick={() => (sending.value = undefined)}>Cancel</button>
      </div>
      <small>Choose a marked sector on the map, or its tile here:</small>
      <div class="buttons">
        {ways.map((way) => (
          <button onClick={() => send(way)}>
            {tileNumber(shown.sectors.find((sector) => same(sector, way.to))?.tile ?? 0)}{" "}
            {way.moves !== undefined && <small>{counted(way.moves, "move")}</small>}
          </button>
        ))}
      </div>
    </section>
  );
}

function IdleCard({ shown }: { shown: Shown }): VNode {
  const fights = shown.sectors.filter(({ isContested }) => isContested);
  return (
    <section class="card stack" aria-label="Next step">
      <p>
        <Disc player={shown.players[shown.player - 1]} />{" "}
        <strong>{playerName(shown, shown.player)}</strong>:{" "}
        {shown.zones.length > 0 ? "choose a dashed zone to explore, or" : "choose"} any sector to
        move, build or fight.
      </p>
      {fights.length > 0 && (
        <div class="buttons">
          {fights.map((sector) => (
            <button onClick={() => choose(sector)}>Fight at {tileNumber(sector.tile)}</button>
          ))}
        </div>
      )}
    </section>
  );
}

export function Card({ shown }: { shown: Shown }): VNode {
  const at = chosen.value;
  const zone = shown.zones.find(({ cell }) => same(cell, at));
  const sector = shown.sectors.find((other) => same(other, at));
  if (shown.hand) return <HandCard shown={shown} hand={shown.hand} />;
  if (sending.value) return <SendingCard shown={shown} {...sending.value} />;
  if (zone) return <ZoneCard shown={shown} zone={zone} />;
  if (sector && at) return <SectorCard key={at} shown={shown} sector={sector} at={at} />;
  return <IdleCard shown={shown} />;
}
