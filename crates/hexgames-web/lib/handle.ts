import type { Engine } from "./engine.js";
import { failure } from "./error.js";

/** A class of handles. */
export type Kind<T extends Handle = Handle> = abstract new (...given: never) => T;

/** An object that lives in WebAssembly memory. */
export class Handle {
  /** @internal */
  readonly engine: Engine;
  /** @internal 0 once it is freed. */
  rawId: number;

  /** @internal */
  constructor(engine: Engine, id: number) {
    this.engine = engine;
    this.rawId = id;
    engine.own(this, id);
  }

  /**
   * Gives back its memory now; any call on it afterwards is refused. The garbage collector does this
   * too, but only between tasks, so call it in a loop that makes thousands without awaiting.
   */
  free(): void {
    if (this.rawId !== 0) this.engine.free(this.rawId, this);
    this.rawId = 0;
  }

  /** @internal Its number, unless it is freed. */
  live(): number {
    if (this.rawId === 0) throw failure("freed", "this object was freed, and cannot be used");
    return this.rawId;
  }
}

/** @internal Lends `work` an object, and frees it afterwards. */
export function lend<T extends Handle, R>(value: T, work: (value: T) => R): R {
  try {
    return work(value);
  } finally {
    value.free();
  }
}
