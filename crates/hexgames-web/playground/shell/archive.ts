// A page's stored work: every branch of its undo history, from every tab.
//
// A state never changes once it is stored, and a branch is a list of states. Storing a branch removes
// only those that it holds whole. So neither another tab nor an edit after an undo can lose a state,
// and tabs need no locks or owners.

import { recall, revise, tabMemory, type Put } from "./store.js";

export interface State<Recipe> {
  id: string;
  recipe: Recipe;
}

/** What undo and redo move along. */
export interface Branch<Recipe> {
  past: State<Recipe>[];
  now: State<Recipe>;
  future: State<Recipe>[];
}

/** A stored branch. */
export interface Listing {
  ids: string[];
  /** The id of the state that was on show. */
  now: string;
  /** The ids of all that it needs in the store: its states and their files. */
  records: string[];
  /** What its last state is. */
  label: string;
  time: number;
}

/** A recipe less its opened files, which are large and shared, and so are stored once each. */
interface Stored {
  rest: object;
  files: [key: string, id: string][];
}

/** What a state puts in the store, by id: its own record and its files. */
type Records = [id: string, record: object][];

/** How release 0.1 stored a page's one branch. */
interface Released<Recipe> {
  history: { past: Recipe[]; now: Recipe; future: Recipe[] };
}

function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
}

export function stateOf<Recipe>(recipe: Recipe): State<Recipe> {
  return { id: newId(), recipe };
}

function isFile(value: unknown): value is object {
  return typeof value === "object" && value !== null && "text" in value;
}

export class Archive<Recipe extends object> {
  readonly #page: string;
  readonly #upgrade: (recipe: Recipe) => Recipe;
  readonly #records = new WeakMap<State<Recipe>, Records>();
  readonly #fileIds = new WeakMap<object, string>();

  constructor(page: string, upgrade = (recipe: Recipe): Recipe => recipe) {
    this.#page = page;
    this.#upgrade = upgrade;
  }

  /** The latest comes first. */
  async list(): Promise<Listing[]> {
    return (await recall<Listing[]>(this.#key("branches"))) ?? [];
  }

  /** The branch that this tab was on, or else the latest of any tab. */
  async resume(): Promise<Branch<Recipe> | undefined> {
    const [now = "", end = ""] = tabMemory(this.#page)?.split(" ") ?? [];
    const all = await this.list();
    const holding = all.filter(({ ids }) => ids.includes(now));
    const own = holding.find(({ ids }) => ids.includes(end)) ?? holding[0];
    if (own) return this.load({ ...own, now });
    if (all[0]) return this.load(all[0]);
    const released = (await recall<Released<Recipe>>(this.#page))?.history;
    const state = (recipe: Recipe): State<Recipe> => stateOf(this.#upgrade(recipe));
    return (
      released && {
        past: released.past.map(state),
        now: state(released.now),
        future: released.future.map(state),
      }
    );
  }

  /** Nothing, if another tab has just forgotten it. */
  async load({ ids, now, records }: Listing): Promise<Branch<Recipe> | undefined> {
    const read = async (id: string): Promise<[string, object | undefined]> => [
      id,
      await recall<object>(this.#key(id)),
    ];
    const found = new Map(await Promise.all(records.map(read)));
    const states = ids.flatMap((id) => {
      const stored = found.get(id) as Stored | undefined;
      if (!stored) return [];
      const recipe: Record<string, unknown> = { ...stored.rest };
      const held: Records = [[id, stored]];
      for (const [key, fileId] of stored.files) {
        const file = found.get(fileId);
        if (!file) return [];
        recipe[key] = file;
        held.push([fileId, file]);
        this.#fileIds.set(file, fileId);
      }
      const state = { id, recipe: this.#upgrade(recipe as Recipe) };
      this.#records.set(state, held);
      return [state];
    });
    const at = states.findIndex(({ id }) => id === now);
    const shown = states[at];
    return shown && { past: states.slice(0, at), now: shown, future: states.slice(at + 1) };
  }

  /** `replaced` has the ids of states whose place a newer one has taken. */
  async save(
    { past, now, future }: Branch<Recipe>,
    label: string,
    replaced: string[],
  ): Promise<void> {
    const states = [...past, now, ...future];
    const ids = states.map(({ id }) => id);
    const records = new Map(states.flatMap((state) => this.#recordsOf(state)));
    const listing = { ids, now: now.id, records: [...records.keys()], label, time: Date.now() };
    const held = new Set([...ids, ...replaced]);
    tabMemory(this.#page, `${now.id} ${ids.at(-1) ?? ""}`);
    await this.#relist(
      (old) => [listing, ...old.filter((other) => !other.ids.every((id) => held.has(id)))],
      records,
    );
  }

  async forget({ ids }: Listing): Promise<void> {
    const rest = (old: Listing[]): Listing[] =>
      old.filter((other) => other.ids.join() !== ids.join());
    await this.#relist(rest, new Map());
  }

  /** Changes the list, stores the records that it now needs, and deletes those that it does not. */
  async #relist(
    change: (old: Listing[]) => Listing[],
    records: Map<string, object>,
  ): Promise<void> {
    const needed = (all: Listing[]): Set<string> =>
      new Set(all.flatMap((listing) => listing.records));
    await revise(this.#key("branches"), (old: Listing[] = [], put: Put) => {
      const listed = change(old);
      const [before, after] = [needed(old), needed(listed)];
      for (const id of after) if (!before.has(id)) put(this.#key(id), records.get(id));
      for (const id of before) if (!after.has(id)) put(this.#key(id), undefined);
      put(this.#key("branches"), listed);
    });
  }

  #recordsOf(state: State<Recipe>): Records {
    const known = this.#records.get(state);
    if (known) return known;
    const [rest, files] = [{ ...state.recipe } as Record<string, unknown>, [] as Stored["files"]];
    const records: Records = [[state.id, { rest, files } satisfies Stored]];
    for (const [key, file] of Object.entries(rest)) {
      if (!isFile(file)) continue;
      const id = this.#fileIds.get(file) ?? newId();
      this.#fileIds.set(file, id);
      // The key stays, so that the recipe comes back in the same order and packs the same.
      rest[key] = null;
      files.push([key, id]);
      records.push([id, file]);
    }
    this.#records.set(state, records);
    return records;
  }

  #key(name: string): string {
    return `${this.#page}/${name}`;
  }
}
