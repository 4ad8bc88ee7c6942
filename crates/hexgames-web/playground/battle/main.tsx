import type { VNode } from "preact";

import { Frame, mount } from "../shell/frame.js";
import { errand } from "../shell/notice.js";
import { Stage } from "../stage/stage.js";
import { Marks } from "./marks.js";
import { Aims, Armies, Log, Setup, UnitCard } from "./panels.js";
import { SIDE_NAMES } from "./recipe.js";
import {
  camera,
  cursor,
  frame,
  give,
  isMyMove,
  isTheirMove,
  letThemMove,
  openFile,
  select,
  selectNext,
  session,
  tap,
  undo,
  view,
} from "./state.js";
import { readHex } from "./words.js";

const endTurn = (): void => give({ type: "end_turn" });
const KEYS = { n: selectNext, e: endTurn, u: undo, "mod+z": undo, escape: () => select(undefined) };

function Caption(): VNode {
  const reading = view.value && cursor.value && readHex(view.value, cursor.value);
  return <>{frame.value?.caption ?? reading ?? session.shown.value?.result.log.at(-1)}</>;
}

function Bar(): VNode | null {
  if (!view.value) return null;
  const { turn, round_limit, outcome, player } = view.value;
  const mover = frame.value ? (player === 1 ? 2 : 1) : view.value.current_player;
  const result = outcome?.winner ? (outcome.winner === player ? "You win" : "You lose") : "A draw";
  const refusal = session.shown.value?.result.whyNoUndo;
  return (
    <>
      <p class={`status side-${outcome?.winner ?? mover}`}>
        <strong>
          {outcome && !frame.value
            ? result
            : mover === player
              ? "Your move"
              : `${SIDE_NAMES[mover]} moves`}
        </strong>{" "}
        <small>{`Round ${turn}${round_limit ? ` of ${round_limit}` : ""}`}</small>
      </p>
      {frame.value && <button onClick={() => (frame.value = undefined)}>Skip</button>}
      {isTheirMove.value && !errand.value ? (
        <button class="primary" onClick={() => void letThemMove()}>
          Let {SIDE_NAMES[mover]} move
        </button>
      ) : (
        <>
          {!frame.value && (
            <button disabled={!isMyMove.value} title="Key: N" onClick={selectNext}>
              Next unit
            </button>
          )}
          <button
            disabled={!isMyMove.value}
            aria-disabled={refusal !== undefined}
            title={refusal ?? "Key: U"}
            onClick={undo}
          >
            Undo
          </button>
          <button class="primary" disabled={!isMyMove.value} title="Key: E" onClick={endTurn}>
            End turn
          </button>
        </>
      )}
    </>
  );
}

function Battle(): VNode {
  const shown = session.shown.value?.result;
  return (
    <Frame
      page="battle"
      title="Battle"
      work={session}
      keys={KEYS}
      camera={camera}
      onFiles={(files) => void openFile(files)}
      bar={<Bar />}
      caption={<Caption />}
      stage={
        <Stage
          label="The board"
          camera={camera}
          cursor={cursor}
          picture={frame.value?.picture ?? shown?.picture}
          onTap={(cell, _, wasPointed) => tap(cell, wasPointed)}
        >
          <Marks />
        </Stage>
      }
    >
      {shown?.view.outcome ? (
        <section class="card" aria-label="Outcome">
          <strong>{shown.log.at(-1)}</strong>
        </section>
      ) : (
        <UnitCard />
      )}
      {shown && <Aims {...shown} />}
      <Setup shipped={shown?.shipped ?? []} />
      {shown && <Log {...shown} />}
      {shown && <Armies {...shown} />}
    </Frame>
  );
}

mount(<Battle />);
await session.start();
