// The user's work on one page: a recipe, its history, and what the worker made of it.

import { batch, computed, signal } from "@preact/signals";
import type { Refusal } from "hexgames";
import * as v from "valibot";

import { pack, readAddress, unpack, writeAddress } from "./address.js";
import { Archive, stateOf, type Branch, type Listing } from "./archive.js";
import { cancel, Fault, refusalIn } from "./engine.js";
import { complain, notice, type Busy } from "./notice.js";

/** A branch that has twice this many undos goes on with this many. History keeps the old one. */
const LEAST_UNDOS = 100;
/** Work that a newer edit has outdated is ended after this long; less is quicker to wait for. */
const PATIENCE_MS = 400;

export interface Page<Recipe, Result> {
  name: string;
  first: Recipe;
  /** The part of a recipe that the page itself reads, in any release. The crates check the rest. */
  schema: v.GenericSchema;
  /** Brings a recipe from a link or from the store up to date. */
  upgrade?(recipe: Recipe): Recipe;
  compute(recipe: Recipe, report: (busy: Busy) => void): Promise<Result>;
  /** A few words that tell a recipe from others in History. */
  describe(recipe: Recipe): string;
  /** Puts the refusal of a recipe into the page's own words. */
  reword?(refusal: Refusal, recipe: Recipe): Refusal;
  /** Whether this recipe stays if it fails, to be put right. By default it is taken back. */
  keepsFailure?(recipe: Recipe): boolean;
  /** Adds a part of the result to the recipe that is stored. */
  complete?(recipe: Recipe, result: Result): Recipe;
  /** The part of a recipe that a link holds, if that is not all of it. */
  abridge?(recipe: Recipe): Recipe;
}

export class Session<Recipe extends object, Result> {
  readonly #page: Page<Recipe, Result>;
  readonly #branch;
  /** The branch as it was last stored, which a failed change goes back to. */
  #stored: Branch<Recipe>;
  /** The states that have been amended since then. */
  #replaced: string[] = [];
  #runs = 0;
  #busySince = 0;
  #begin?: () => void;
  #running: Promise<unknown> = new Promise<void>((resolve) => (this.#begin = resolve));
  #queued: Promise<unknown> = Promise.resolve();

  readonly archive: Archive<Recipe>;
  readonly recipe = computed(() => this.#branch.value.now.recipe);
  /** The id under which the recipe is stored. */
  readonly id = computed(() => this.#branch.value.now.id);
  /** The last result, which stays on show while a newer recipe runs or fails. */
  readonly shown = signal<{ recipe: Recipe; result: Result } | undefined>(undefined);
  readonly isCurrent = computed(() => this.shown.value?.recipe === this.recipe.value);
  /** Why the recipe has no result. */
  readonly fault = signal<Refusal | undefined>(undefined);
  readonly busy = signal<Busy | undefined>(undefined);
  readonly canUndo = computed(() => this.#branch.value.past.length > 0);
  readonly canRedo = computed(() => this.#branch.value.future.length > 0);
  /** Whether the address holds the recipe. */
  readonly isLinked = signal(true);

  constructor(page: Page<Recipe, Result>) {
    this.#page = page;
    this.#stored = { past: [], now: stateOf(page.first), future: [] };
    this.#branch = signal(this.#stored);
    this.archive = new Archive(page.name, (recipe) => page.upgrade?.(recipe) ?? recipe);
  }

  /** Takes up the stored work. A link comes after it, so that undo leads back to it. */
  async start(): Promise<void> {
    const stored = await this.archive.resume();
    if (stored) this.#branch.value = this.#stored = stored;
    addEventListener("hashchange", () => void this.#follow(true));
    const followed = this.#follow(stored !== undefined);
    this.#begin?.();
    await followed;
    await this.#showEarlier();
  }

  /** Makes a change that can be undone. It gives whether the change worked. */
  edit(recipe: Recipe): Promise<boolean> {
    const { past, now } = this.#branch.value;
    const kept = past.length < 2 * LEAST_UNDOS ? past : past.slice(-LEAST_UNDOS);
    return this.#run({ past: [...kept, now], now: stateOf(recipe), future: [] });
  }

  /** Makes a change that is no step of the history: the recipe takes the place of the present one. */
  amend(recipe: Recipe): Promise<boolean> {
    return this.#run(this.#amended(recipe));
  }

  /** As `amend`, for a change that leaves the result as it is. It is ignored during other work. */
  annotate(recipe: Recipe): void {
    const result = this.shown.value?.result;
    if (!this.isCurrent.value || this.busy.value || result === undefined) return;
    batch(() => {
      this.#commit(this.#amended(recipe));
      this.shown.value = { recipe, result };
    });
  }

  readonly undo = (): void => {
    const { past, now, future } = this.#branch.value;
    const before = past.at(-1);
    if (before)
      void this.#visit({ past: past.slice(0, -1), now: before, future: [now, ...future] });
  };

  readonly redo = (): void => {
    const { past, now, future } = this.#branch.value;
    const [after, ...rest] = future;
    if (after) void this.#visit({ past: [...past, now], now: after, future: rest });
  };

  readonly retry = (): void => void this.#visit(this.#branch.value);

  /** Goes over to the end of a stored branch. The present one stays stored. */
  async restore(listing: Listing): Promise<void> {
    const branch = await this.archive.load({ ...listing, now: listing.ids.at(-1) ?? listing.now });
    if (branch) await this.#visit(branch);
  }

  /** Stops the change that is under way, unless waiting for it looks quicker. */
  interrupt(): void {
    const isLong = this.busy.value && performance.now() - this.#busySince > PATIENCE_MS;
    if (!isLong || !this.shown.value) return;
    cancel();
    this.#busySince = performance.now();
  }

  /** The recipe, once no change is under way. */
  async settled(): Promise<Recipe> {
    for (let awaited; awaited !== this.#running;) await (awaited = this.#running);
    return this.recipe.value;
  }

  /** Runs actions in the order given, each on settled work, so that none is lost or built on a failure. */
  queue<T>(action: () => T | Promise<T>): Promise<T> {
    const done = this.#queued.then(() => this.settled()).then(action);
    this.#queued = done.catch(() => undefined);
    return done;
  }

  #amended(recipe: Recipe): Branch<Recipe> {
    this.#replaced.push(this.id.value);
    return { ...this.#branch.value, now: stateOf(recipe) };
  }

  #packed(recipe: Recipe): string | undefined {
    return pack(this.#page.abridge?.(recipe) ?? recipe);
  }

  async #follow(hasWork: boolean): Promise<void> {
    const packed = readAddress("work");
    const isOwn = packed === undefined || packed === this.#packed(this.recipe.value);
    const linked = isOwn ? undefined : unpack(packed);
    if (!isOwn && v.is(this.#page.schema, linked)) {
      const recipe = this.#page.upgrade?.(linked as Recipe) ?? (linked as Recipe);
      if (this.#packed(recipe) !== this.#packed(this.recipe.value)) {
        await (hasWork ? this.edit(recipe) : this.amend(recipe));
        return;
      }
    }
    const done = this.#visit(this.#branch.value);
    if (!isOwn && !v.is(this.#page.schema, linked))
      notice.value = { tone: "error", message: "This link is damaged or cut short." };
    await done;
  }

  /** Where the page has opened on a recipe that fails, shows one from before it. */
  async #showEarlier(): Promise<void> {
    await this.settled();
    const runs = this.#runs;
    const earlier = this.#branch.value.past.slice(-3).map(({ recipe }) => recipe);
    for (const recipe of [...earlier.reverse(), this.#page.first]) {
      if (this.shown.value || /^(cancelled|broken)$/.test(this.fault.value?.code ?? "")) return;
      const result = await this.#page.compute(recipe, () => undefined).catch(() => undefined);
      if (runs !== this.#runs) return;
      if (result !== undefined) this.shown.value = { recipe, result };
    }
  }

  #enter(branch: Branch<Recipe>): void {
    const packed = this.#packed(branch.now.recipe);
    [this.#branch.value, this.isLinked.value] = [branch, packed !== undefined];
    writeAddress("work", packed);
  }

  #commit(branch: Branch<Recipe>): void {
    this.#enter(branch);
    this.#stored = branch;
    const label = this.#page.describe((branch.future.at(-1) ?? branch.now).recipe);
    void this.archive.save(branch, label, this.#replaced.splice(0));
  }

  /** Goes to a state that the user had. It stays even if it fails now, or undo could not pass it. */
  #visit(branch: Branch<Recipe>): Promise<boolean> {
    return batch(() => {
      this.#commit(branch);
      return this.#run(branch);
    });
  }

  #run(branch: Branch<Recipe>): Promise<boolean> {
    const run = ++this.#runs;
    if (this.busy.value) this.interrupt();
    else this.#busySince = performance.now();
    batch(() => {
      this.#enter(branch);
      [notice.value, this.fault.value] = [undefined, undefined];
      this.busy.value = { label: "Working" };
    });
    const running = this.#compute(branch, () => run === this.#runs);
    this.#running = running;
    return running;
  }

  async #compute(branch: Branch<Recipe>, isLatest: () => boolean): Promise<boolean> {
    const asked = branch.now.recipe;
    let result: Result;
    try {
      result = await this.#page.compute(asked, (busy) => {
        if (isLatest()) this.busy.value = busy;
      });
    } catch (error) {
      if (isLatest()) batch(() => this.#fail(branch, error));
      return false;
    }
    if (!isLatest()) return false;
    const recipe = this.#page.complete?.(asked, result) ?? asked;
    batch(() => {
      if (recipe !== asked) this.#commit(this.#amended(recipe));
      else if (branch !== this.#stored) this.#commit(branch);
      [this.shown.value, this.busy.value] = [{ recipe, result }, undefined];
    });
    return true;
  }

  #fail(branch: Branch<Recipe>, error: unknown): void {
    const { recipe } = branch.now;
    this.busy.value = undefined;
    const refusal = this.#page.reword?.(refusalIn(error), recipe) ?? refusalIn(error);
    const isInterrupted = !this.shown.value && /^(cancelled|broken)$/.test(refusal.code);
    if (branch === this.#stored || isInterrupted || this.#page.keepsFailure?.(recipe)) {
      this.#commit(branch);
      this.fault.value = refusal;
      return;
    }
    this.#replaced = [];
    this.#enter(this.#stored);
    if (!this.isCurrent.value) void this.#run(this.#stored);
    complain(new Fault(refusal));
  }
}
