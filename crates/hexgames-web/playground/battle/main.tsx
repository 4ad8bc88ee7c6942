import type { knights } from "hexgames";
import type { VNode } from "preact";

import { Icon, ProblemList } from "../shell/controls.js";
import { Frame, mount } from "../shell/frame.js";
import { errand, notice } from "../shell/notice.js";
import { Stage } from "../stage/stage.js";
import type { Shown } from "../worker/battle.js";
import { Card } from "./cards.js";
import { Marks } from "./marks.js";
import { dismissMessages, give, messages, redo, select, selectNext, tap, undo } from "./orders.js";
import { Aims, Armies, Log, Setup } from "./panels.js";
import { SIDE_NAMES } from "./recipe.js";
import {
  camera,
  cursor,
  isComputersMove,
  isCovered,
  isMyMove,
  letComputerMove,
  openFile,
  people,
  scene,
  session,
  shown,
  skip,
  uncover,
  view,
  viewpoint,
} from "./state.js";
import { readHex } from "./words.js";

const endTurn = (): void => give({ type: "end_turn" });
const KEYS = {
  n: selectNext,
  e: endTurn,
  u: undo,
  "mod+z": undo,
  "mod+y": redo,
  "mod+shift+z": redo,
  escape: () => select(undefined),
};
const SHARE_WARNING =
  "The link holds the whole battle, with the orders and dice that the fog hides. Whoever has it can see both armies.";

function Caption(): VNode {
  // During the other side's turn, the view is already that of its end.
  const reading = !scene.value && view.value && cursor.value && readHex(view.value, cursor.value);
  return <>{reading || shown.value?.briefing.name}</>;
}

function headline({ outcome }: knights.View, mover: knights.Player): string {
  const [you, other] = people.value;
  if (outcome && !scene.value) {
    if (!outcome.winner) return "A draw";
    if (you && !other) return outcome.winner === you ? "You win" : "You lose";
    return `${SIDE_NAMES[outcome.winner]} wins`;
  }
  if (!isMyMove.value) return `${SIDE_NAMES[mover]} moves`;
  return other ? `${SIDE_NAMES[mover]}’s move` : "Your move";
}

function Orders({ whyNoUndo, redo: undone }: Shown): VNode {
  const isIdle = !isMyMove.value;
  return (
    <>
      <button
        data-repeats
        aria-label="Undo"
        disabled={isIdle}
        aria-disabled={whyNoUndo !== undefined}
        title="Key: U"
        onClick={undo}
      >
        <Icon path="M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3" />
        <span class="wide">Undo</span>
      </button>
      <button
        data-repeats
        aria-label="Redo"
        disabled={isIdle || !undone}
        title="Ctrl+Y"
        onClick={redo}
      >
        <Icon path="m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3" />
        <span class="wide">Redo</span>
      </button>
      <button
        data-repeats
        aria-label="Next unit"
        disabled={isIdle}
        title="Key: N"
        onClick={selectNext}
      >
        Next<span class="wide">unit</span>
      </button>
      <button class="primary" disabled={isIdle} title="Key: E" onClick={endTurn}>
        End turn
      </button>
    </>
  );
}

function Bar(now: Shown): VNode {
  const { turn, current_player, round_limit, outcome } = now.view;
  const { round, player } = scene.value ?? { round: turn, player: current_player };
  const waits = isComputersMove.value && !errand.value && !session.busy.value;
  return (
    <>
      <p class={`status side-${(!scene.value && outcome?.winner) || player}`}>
        <strong>{headline(now.view, player)}</strong>{" "}
        <small>{`Round ${round}${round_limit ? ` of ${round_limit}` : ""}`}</small>
      </p>
      {scene.value ? (
        // Not where End turn will be, for a tap that comes as the last scene ends.
        <button class="skip" onClick={skip}>
          Skip
        </button>
      ) : waits ? (
        <button class="primary" onClick={() => void letComputerMove()}>
          Let {SIDE_NAMES[player]} move
        </button>
      ) : (
        <Orders {...now} />
      )}
    </>
  );
}

function Speech(): VNode | null {
  if (messages.value.length === 0) return null;
  return (
    <div class="speech" role="note" aria-label="Message">
      <div aria-live="polite">
        {messages.value.map(({ text }) => (
          <p>{text}</p>
        ))}
      </div>
      <button class="remove" aria-label="Close the message" onClick={dismissMessages}>
        ×
      </button>
    </div>
  );
}

function Cover({ current_player: player, turn }: knights.View): VNode {
  const name = SIDE_NAMES[player];
  return (
    <div class={`handover side-${player}`}>
      <small>Round {turn}</small>
      <h1>{name}’s turn</h1>
      <p>Pass the screen to {name}. The other player should look away.</p>
      <button class="primary" onClick={() => void uncover()}>
        I am {name}
      </button>
      {notice.value && (
        <div role="alert">
          <p class="hint">{notice.value.message}</p>
          <ProblemList problems={notice.value.problems ?? []} />
        </div>
      )}
    </div>
  );
}

function Battle(): VNode {
  const now = shown.value;
  return (
    <Frame
      page="battle"
      title="Battle"
      work={session}
      keys={KEYS}
      camera={camera}
      shareWarning={SHARE_WARNING}
      onFiles={(files) => void openFile(files)}
      cover={now && isCovered.value && <Cover {...now.view} />}
      bar={now && <Bar {...now} />}
      caption={<Caption />}
      card={now && <Card shown={now} />}
      stage={
        <>
          <Stage
            // A stage keeps its last picture until the next is ready, and that may be the enemy's.
            key={viewpoint.value}
            label="The board"
            camera={camera}
            cursor={cursor}
            picture={scene.value?.picture ?? now?.picture}
            onTap={(cell, _, wasPointed) => tap(cell, wasPointed)}
          >
            <Marks />
          </Stage>
          <Speech />
        </>
      }
    >
      {now && <Aims {...now} />}
      <Setup shipped={now?.shipped ?? []} />
      {now && <Log {...now} />}
      {now && <Armies {...now} />}
    </Frame>
  );
}

mount(<Battle />);
await session.start();
