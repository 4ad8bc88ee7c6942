import { failure, invalid } from "./error.js";
import { Handle, lend, type Kind } from "./handle.js";
import { current, type Callbacks } from "./host.js";
import { stringified } from "./json.js";

/** Where a game's WebAssembly is, or the thing itself. */
export type Wasm = URL | string | Response | BufferSource | WebAssembly.Module;

/** What wasm-bindgen writes for `src/lib.rs`. */
interface Glue {
  default: (options: { module_or_path: Wasm }) => Promise<unknown>;
  initSync: (options: { module: BufferSource }) => unknown;
  push_absent: () => void;
  push_json: (json: string) => void;
  push_text: (text: string) => void;
  push_bytes: (bytes: Uint8Array) => void;
  push_object: (id: number) => void;
  push_function: () => void;
  run: (number: number, id: number) => unknown;
  take_part: () => Uint8Array | undefined;
  release: (id: number) => void;
}

/** An argument that is known to be fit to push. */
type Checked = { json: string } | string | Uint8Array | Handle | undefined | typeof FUNCTION;

const FUNCTION = Symbol();

/** `fetch` does not read files, and a bundler must not see an import of Node's own module. */
function local(source: Wasm): BufferSource | undefined {
  if (!(source instanceof URL) || source.protocol !== "file:") return undefined;
  return globalThis.process.getBuiltinModule("node:fs").readFileSync(source);
}

/** One game's WebAssembly. */
export class Engine {
  readonly #glue: Glue;
  readonly #registry: FinalizationRegistry<number>;
  #isReady = false;
  #loading?: Promise<void>;
  #embedded?: () => BufferSource;

  /** @internal */
  constructor(glue: Glue) {
    this.#glue = glue;
    this.#registry = new FinalizationRegistry(glue.release);
  }

  /** Loads it, once. After a failure it may be tried again. */
  init(source: Wasm): Promise<void> {
    const load = async (): Promise<void> => {
      if (!this.#isReady) await this.#glue.default({ module_or_path: local(source) ?? source });
      this.#isReady = true;
    };
    return (this.#loading ??= load().catch((error: unknown) => {
      this.#loading = undefined;
      throw error;
    }));
  }

  /** Lets the first call load it from these bytes. */
  embed(bytes: () => BufferSource): void {
    this.#embedded = bytes;
  }

  /** Calls the entry with this number. A bot among the arguments is lent a `view`. */
  call(number: number, object: Handle | undefined, given: unknown[], view?: Kind): unknown {
    if (!this.#isReady) this.#start();
    if (given.length === 0) return this.#glue.run(number, object?.live() ?? 0);
    // Nothing is pushed until nothing can throw, since the next call would find it.
    const checked = given.map((value) => this.#check(value));
    const id = object?.live() ?? 0;
    for (const value of checked) this.#push(value);
    if (!checked.includes(FUNCTION)) return this.#glue.run(number, id);

    const ask = (place: number, value: unknown): unknown =>
      (given[place] as (value: unknown) => unknown)(value);
    const callbacks: Callbacks = {
      progress: (place, json) => ask(place, JSON.parse(json)) !== false,
      choose: (place, lent) => {
        lend(this.wrap(view ?? Handle, lent), (it) => this.#push(this.#check(ask(place, it))));
        return true;
      },
    };
    const outer = current.callbacks;
    current.callbacks = callbacks;
    try {
      return this.#glue.run(number, id);
    } catch (refusal) {
      throw "thrown" in callbacks ? callbacks.thrown : refusal;
    } finally {
      current.callbacks = outer;
    }
  }

  /** The object that a call gave, as one of its class. */
  wrap<T extends Handle>(kind: Kind<T>, id: unknown): T {
    return Reflect.construct(Handle, [this, id], kind) as T;
  }

  /** The last call's bytes. */
  part(): Uint8Array {
    return this.#glue.take_part() ?? new Uint8Array();
  }

  /** All parts of the last call's result. */
  parts(): Uint8Array[] {
    const parts = [];
    for (let part; (part = this.#glue.take_part());) parts.push(part);
    return parts;
  }

  /** Frees the object `id` when `owner` is collected. */
  own(owner: Handle, id: number): void {
    this.#registry.register(owner, id, owner);
  }

  /** Frees it now. */
  free(id: number, owner?: Handle): void {
    if (owner) this.#registry.unregister(owner);
    this.#glue.release(id);
  }

  #start(): void {
    if (!this.#embedded) throw failure("not_ready", "await this game's init() before any call");
    this.#glue.initSync({ module: this.#embedded() });
    this.#isReady = true;
  }

  #check(value: unknown): Checked {
    if (value === undefined || value === null) return undefined;
    if (typeof value === "string" || value instanceof Uint8Array) return value;
    if (typeof value === "function") return FUNCTION;
    if (value instanceof ArrayBuffer) return new Uint8Array(value);
    if (!(value instanceof Handle)) return { json: stringified(value) };
    if (value.engine !== this) throw invalid("wrong_type", "$", "the object is of another game");
    value.live();
    return value;
  }

  #push(value: Checked): void {
    const glue = this.#glue;
    if (value === undefined) glue.push_absent();
    else if (value === FUNCTION) glue.push_function();
    else if (typeof value === "string") glue.push_text(value);
    else if (value instanceof Uint8Array) glue.push_bytes(value);
    else if (value instanceof Handle) glue.push_object(value.rawId);
    else glue.push_json(value.json);
  }
}
