// Undo, redo, and the list of the branches that they do not reach.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

import type { Listing } from "./archive.js";
import { Icon, Remove } from "./controls.js";
import { ask, Dialog } from "./question.js";
import type { Session } from "./session.js";

type Steps = Pick<Session<object, unknown>, "undo" | "redo" | "canUndo" | "canRedo">;

export interface Branches extends Pick<Session<object, unknown>, "id" | "restore" | "settled"> {
  archive: Pick<Session<object, unknown>["archive"], "list" | "forget">;
}

export function historyKeys({ undo, redo }: Steps): Record<string, () => void> {
  return { "mod+z": undo, "mod+y": redo, "mod+shift+z": redo };
}

export function UndoRedo({ session }: { session: Steps }): VNode {
  return (
    <>
      <button data-repeats disabled={!session.canUndo.value} title="Ctrl+Z" onClick={session.undo}>
        Undo
      </button>
      <button data-repeats disabled={!session.canRedo.value} title="Ctrl+Y" onClick={session.redo}>
        Redo
      </button>
    </>
  );
}

function summary({ ids, time }: Listing): string {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return `${when}, ${ids.length} ${ids.length === 1 ? "state" : "states"}`;
}

export function History({ work }: { work: Branches }): VNode {
  const listed = useSignal<Listing[] | undefined>(undefined);
  const open = async (): Promise<void> => {
    listed.value = await work.archive.list();
  };
  const close = (): void => (listed.value = undefined);
  const forget = async (listing: Listing): Promise<void> => {
    if (!(await ask(`Delete “${listing.label}” and its undos for good?`, "Delete"))) return;
    await work.archive.forget(listing);
    await open();
  };
  const own = listed.value?.find(({ ids }) => ids.includes(work.id.value));
  return (
    <>
      <button aria-label="History" onClick={() => void open()}>
        <Icon path="M12 7v5l3 2M3 12a9 9 0 1 0 3-6.7L3 8M3 3v5h5" />
        <span class="wide">History</span>
      </button>
      {listed.value && (
        <Dialog label="History" onClose={close}>
          <div class="line">
            <h2>History</h2>
            <button class="remove" aria-label="Close" onClick={close}>
              ×
            </button>
          </div>
          <p class="hint">
            What you undid and then left, and what you did in other tabs, is kept here with its own
            undo and redo.
          </p>
          <ul class="branches">
            {listed.value.map((listing) => (
              <li class="line">
                <button
                  aria-current={listing === own}
                  onClick={() => {
                    close();
                    void work.restore(listing);
                  }}
                >
                  {listing.label}
                  <small>{`${listing === own ? "Open here. " : ""}${summary(listing)}`}</small>
                </button>
                {listing !== own && (
                  <Remove what={listing.label} onClick={() => void forget(listing)} />
                )}
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
