// The page's side of the worker.

import type { Refusal } from "hexgames";

import type { Input, Job, Output, ProgressOf, Reply, Request } from "../worker/protocol.js";

/** Why a job gave nothing. */
export class Fault extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Pick<Refusal, "code" | "message"> & Partial<Refusal>) {
    super(refusal.message);
    this.refusal = { problems: [], rule: null, cells: [], ...refusal };
  }
}

/** The refusal in whatever a job threw. Anything else is a bug, and is thrown on. */
export function refusalIn(error: unknown): Refusal {
  if (error instanceof Fault) return error.refusal;
  throw error;
}

interface Waiting {
  resolve(output: unknown): void;
  reject(fault: Fault): void;
  onProgress?(progress: unknown): void;
}

/** A worker. One of its own keeps long side work from holding up the page's jobs. */
export class Engine {
  readonly #waiting = new Map<number, Waiting>();
  #worker: Worker | undefined;
  #lastId = 0;

  /** Runs a job in the worker. It fails with a {@link Fault}. */
  readonly call = <J extends Job>(
    job: J,
    input: Input<J>,
    onProgress?: (progress: ProgressOf<J>) => void,
  ): Promise<Output<J>> =>
    new Promise((resolve, reject) => {
      const request: Request = { id: ++this.#lastId, job, input };
      this.#waiting.set(request.id, { resolve, reject, onProgress });
      this.#worker ??= this.#start();
      this.#worker.postMessage(request);
    });

  /**
   * Ends every job at once, by ending the worker. A running job could only be told to stop through
   * shared memory, which needs headers that a static host does not send.
   */
  readonly cancel = (): void => this.#end("cancelled", "Stopped.");

  #start(): Worker {
    const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    started.onmessage = (event: MessageEvent<Reply>) => {
      if (started === this.#worker) this.#receive(event.data);
    };
    started.onerror = () => {
      if (started !== this.#worker) return;
      this.#end("broken", "The engine could not be loaded. Check the connection, and try again.");
    };
    return started;
  }

  #receive(reply: Reply): void {
    if (reply.kind === "broken") {
      this.#end("broken", `The engine failed, and will start afresh: ${reply.message}`);
      return;
    }
    const job = this.#waiting.get(reply.id);
    if (reply.kind === "progress") {
      job?.onProgress?.(reply.progress);
      return;
    }
    this.#waiting.delete(reply.id);
    if (reply.kind === "done") job?.resolve(reply.output);
    else job?.reject(new Fault(reply.refusal));
  }

  #end(code: string, message: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const job of this.#waiting.values()) job.reject(new Fault({ code, message }));
    this.#waiting.clear();
  }
}

/** The page's own worker. */
export const { call, cancel } = new Engine();
