import type { VNode } from "preact";

import { percent } from "../shell/controls.js";
import { Frame, mount } from "../shell/frame.js";
import { historyKeys, UndoRedo } from "../shell/history.js";
import { centre, hexes, nameOf, same } from "../stage/geometry.js";
import { Label, Stage } from "../stage/stage.js";
import type { Shown } from "../worker/galaxy.js";
import { Abilities, Blueprints } from "./blueprints.js";
import { Card } from "./card.js";
import { Game, Log, Setup } from "./panels.js";
import { Disc } from "./parts.js";
import { Sheet } from "./sheet.js";
import {
  camera,
  choose,
  choosePlayer,
  chosen,
  cursor,
  isCramped,
  openFile,
  placement,
  sending,
  session,
  shown,
  tap,
  turnTile,
} from "./state.js";
import { Odds, Score, Tally } from "./tables.js";
import { narrate, tileNumber } from "./words.js";

const KEYS = {
  ...historyKeys(session),
  u: session.undo,
  r: turnTile,
  escape: () => choose(undefined),
};
/** The least scale at which the picture's own tile numbers can be read. */
const LEGIBLE = 40;
const SHARE_WARNING =
  "The link holds the whole game, with the order of the stacks and the values of everyone’s reputation tiles.";

function Caption({ shown: now }: { shown: Shown }): VNode {
  const zone = now.zones.find(({ cell }) => same(cell, cursor.value));
  const [latest] = now.log;
  if (now.hand) return <>Turn the tile to lie as it should, then place or discard it.</>;
  if (zone && !same(zone.cell, chosen.value)) {
    const { placeable, ancients, discovery } = zone.odds;
    return (
      <>{`${nameOf(zone.cell)}: ${percent(placeable.value)} fits, ${percent(ancients.value)} ancients, ${percent(discovery.value)} a discovery`}</>
    );
  }
  const stacks = Object.entries(now.view.stacks).map(([ring, { size }]) => `${size} ${ring}`);
  return <>{latest ? narrate(latest, now) : `Face down: ${stacks.join(", ")}`}.</>;
}

function Bar({ shown: now }: { shown: Shown }): VNode {
  return (
    <>
      <div class="tools" role="group" aria-label="Player">
        {now.players.map((player) => (
          <button
            aria-pressed={player.id === now.player}
            aria-label={`${player.id} ${player.name}`}
            disabled={!!now.hand && player.id !== now.player}
            onClick={() => choosePlayer(player.id)}
          >
            <Disc player={player} />
            <span class="wide">{player.name}</span>
          </button>
        ))}
      </div>
      <UndoRedo session={session} />
    </>
  );
}

/** On a small stage the legend is only specks, and so are the numbers that match tiles to a table's. */
function Overview({ shown: { sectors, zones, hand, picture } }: { shown: Shown }): VNode {
  const drawn = [
    ...sectors,
    ...(hand ? [hand.zone] : []),
    ...(placement.value ? [] : zones.map(({ cell }) => cell)),
  ];
  const legend = 1.05 + Math.max(centre({ q: 0, r: 2 }).y, ...drawn.map((cell) => centre(cell).y));
  const { x, width, height } = picture.rect;
  return (
    <g class="overview">
      <rect x={x} y={legend} width={width} height={height} />
      {camera.pose.value.scale < LEGIBLE &&
        sectors.map((sector) => (
          <Label cell={sector} dy={-0.5} size={0.5}>
            {tileNumber(sector.tile)}
          </Label>
        ))}
    </g>
  );
}

function Marks({ shown: now }: { shown: Shown }): VNode {
  const marked = now.hand?.zone ?? chosen.value;
  const ways = sending.value?.ways ?? [];
  const fights = now.sectors.filter(({ isContested }) => isContested);
  return (
    <>
      {isCramped.value && <Overview shown={now} />}
      <path class="contested" d={hexes(fights, 0.97)} />
      <path class="destinations" d={hexes(ways.map(({ to }) => to))} />
      {marked && <path class="selected" d={hexes([marked])} />}
      {ways.map(
        ({ to, moves }) =>
          moves && (
            <g class="badge">
              <circle cx={centre(to).x} cy={centre(to).y} r={0.36} />
              <Label cell={to} size={0.48}>
                {moves}
              </Label>
            </g>
          ),
      )}
    </>
  );
}

function Panels({ shown: now }: { shown: Shown }): VNode {
  const player = now.players[now.player - 1];
  return (
    <>
      <Setup shown={now} />
      <Score shown={now} />
      {player && (
        <>
          <Sheet player={player} />
          <Blueprints shown={now} player={player} />
          <Abilities player={player} />
        </>
      )}
      <Odds shown={now} />
      <Tally shown={now} />
      <Log shown={now} />
      <Game shown={now} />
    </>
  );
}

function Galaxy(): VNode {
  const now = shown.value;
  return (
    <Frame
      page="galaxy"
      title="Galaxy"
      work={session}
      keys={KEYS}
      camera={camera}
      shareWarning={SHARE_WARNING}
      onFiles={(files) => void openFile(files)}
      bar={now && <Bar shown={now} />}
      caption={now && <Caption shown={now} />}
      card={now && <Card shown={now} />}
      stage={
        <Stage
          label="The galaxy"
          camera={camera}
          cursor={cursor}
          picture={placement.value?.picture ?? now?.picture}
          onTap={tap}
        >
          {now && <Marks shown={now} />}
        </Stage>
      }
    >
      {now && <Panels shown={now} />}
    </Frame>
  );
}

mount(<Galaxy />);
await session.start();
