// What a watcher saw of each order, for the page to show one by one.

import type * as knights from "hexgames/knights";

import type { Picture } from "../stage/geometry.js";
import { pictureOf } from "./battle-game.js";

/** A long turn shows so many of its orders one by one, and then its end. */
const MOST_SCENES = 24;

/** A loss, a gain or a miss, to show on its hex. */
export interface Effect {
  at: knights.Pos;
  kind: "loss" | "gain" | "miss";
  amount: number;
}

/** One order of the other side, as the watcher saw it. */
export interface Scene {
  picture: Picture;
  lines: string[];
  effects: Effect[];
  at: knights.Pos | undefined;
  round: number;
  player: knights.Player;
}

/** The keys of events that the page reads. */
interface Seen {
  at?: knights.Pos | null;
  path?: knights.Pos[];
  casualties?: number;
  damage?: number;
  gained?: number | null;
  missed?: boolean;
}

export function effectsOf(events: knights.Event[]): Effect[] {
  return (events as Seen[]).flatMap(({ at, casualties, damage, gained, missed }): Effect[] => {
    const amount = casualties ?? damage ?? gained;
    if (!at || typeof amount !== "number") return [];
    return [{ at, kind: missed ? "miss" : gained ? "gain" : "loss", amount }];
  });
}

/** Gives a battle orders, and keeps a scene of each that the watcher saw anything of. */
export class Recorder {
  readonly scenes: Scene[] = [];
  readonly #turn: Pick<Scene, "round" | "player">;
  #seen: number;

  constructor(
    readonly battle: knights.Battle,
    readonly watcher: knights.Player | undefined,
  ) {
    this.#turn = { round: battle.state().turn, player: battle.currentPlayer };
    this.#seen = battle.events(watcher).length;
  }

  submit(command: knights.Command): void {
    const { battle, watcher } = this;
    battle.submit(command);
    if (this.scenes.length === MOST_SCENES) return;
    const [events, lines] = [battle.events(watcher, this.#seen), battle.log(watcher, this.#seen)];
    const effects = effectsOf(events);
    this.#seen += events.length;
    if ((command.type === "end_turn" ? effects : events).length === 0) return;
    const at = (events as Seen[]).flatMap(({ at, path }) => at ?? path ?? []).at(-1);
    this.scenes.push({ picture: pictureOf(battle, watcher), lines, effects, at, ...this.#turn });
  }
}
