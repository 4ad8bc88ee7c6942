import type { VNode } from "preact";

import { percent } from "../shell/controls.js";
import { Frame, mount } from "../shell/frame.js";
import { hexes, nameOf, same } from "../stage/geometry.js";
import { Stage } from "../stage/stage.js";
import type { Shown } from "../worker/galaxy.js";
import { Card } from "./cards.js";
import { Game, Odds, Setup, speciesOf, Tally } from "./panels.js";
import {
  camera,
  choosePlayer,
  chosen,
  cursor,
  openFile,
  placement,
  session,
  shown,
  tap,
  turnTile,
  undo,
} from "./state.js";

const KEYS = {
  "mod+z": undo,
  u: undo,
  "mod+y": session.redo,
  r: turnTile,
  escape: () => (chosen.value = undefined),
};

function Caption({ shown: { zones, view } }: { shown: Shown }): VNode {
  const zone = zones.find(({ cell }) => same(cell, cursor.value));
  if (view.hand) return <>Choose the new tile to turn it, then place or discard it.</>;
  if (zone) {
    const { placeable, ancients, discovery } = zone.odds;
    return (
      <>{`${nameOf(zone.cell)}: ${percent(placeable.value)} can be placed, ${percent(ancients.value)} ancients, ${percent(discovery.value)} a discovery`}</>
    );
  }
  const stacks = Object.entries(view.stacks).map(([ring, { size }]) => `${size} ${ring}`);
  return <>{`${view.sectors.length} sectors. Face down: ${stacks.join(", ")}.`}</>;
}

function Bar({ shown: now }: { shown: Shown }): VNode {
  return (
    <>
      <div class="tools" role="group" aria-label="Player">
        {now.view.players.map(({ id }) => (
          <button
            aria-pressed={id === now.player}
            aria-label={`${id} ${speciesOf(now, id)}`}
            disabled={!!now.view.hand && id !== now.player}
            onClick={() => choosePlayer(id)}
          >
            {id} <span class="wide">{speciesOf(now, id)}</span>
          </button>
        ))}
      </div>
      <button disabled={!session.canUndo.value && !now.canUndo} title="Ctrl+Z" onClick={undo}>
        Undo
      </button>
      <button disabled={!session.canRedo.value} title="Ctrl+Y" onClick={session.redo}>
        Redo
      </button>
    </>
  );
}

function Galaxy(): VNode {
  const now = shown.value;
  const marked = now?.view.hand?.zone ?? chosen.value;
  return (
    <Frame
      page="galaxy"
      title="Galaxy"
      work={session}
      keys={KEYS}
      camera={camera}
      onFiles={(files) => void openFile(files)}
      bar={now && <Bar shown={now} />}
      caption={now && <Caption shown={now} />}
      stage={
        <Stage
          label="The galaxy"
          camera={camera}
          cursor={cursor}
          picture={placement.value?.picture ?? now?.picture}
          onTap={tap}
        >
          {marked && <path class="selected" d={hexes([marked])} />}
        </Stage>
      }
    >
      {now && (
        <>
          <Card shown={now} />
          <Setup shown={now} />
          <Odds shown={now} />
          <Tally shown={now} />
          <Game shown={now} />
        </>
      )}
    </Frame>
  );
}

mount(<Galaxy />);
await session.start();
