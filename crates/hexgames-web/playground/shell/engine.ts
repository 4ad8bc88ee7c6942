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

const waiting = new Map<number, Waiting>();
let worker: Worker | undefined;
let lastId = 0;

function receive(reply: Reply): void {
  if (reply.kind === "broken") {
    end("broken", `The engine failed, and will start afresh: ${reply.message}`);
  } else if (reply.kind === "progress") {
    waiting.get(reply.id)?.onProgress?.(reply.progress);
  } else {
    if (reply.kind === "done") waiting.get(reply.id)?.resolve(reply.output);
    else waiting.get(reply.id)?.reject(new Fault(reply.refusal));
    waiting.delete(reply.id);
  }
}

function start(): Worker {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onmessage = (event: MessageEvent<Reply>) => {
    if (started === worker) receive(event.data);
  };
  started.onerror = () => {
    end("broken", "The engine could not be loaded. Check the connection, and try again.");
  };
  return started;
}

function end(code: string, message: string): void {
  worker?.terminate();
  worker = undefined;
  for (const job of waiting.values()) job.reject(new Fault({ code, message }));
  waiting.clear();
}

/**
 * Ends every job at once, by ending the worker. A running job could only be told to stop through
 * shared memory, which needs headers that a static host does not send.
 */
export function cancel(): void {
  end("cancelled", "Stopped.");
}

/** Runs a job in the worker. It fails with a {@link Fault}. */
export function call<J extends Job>(
  job: J,
  input: Input<J>,
  onProgress?: (progress: ProgressOf<J>) => void,
): Promise<Output<J>> {
  return new Promise((resolve, reject) => {
    const request: Request = { id: ++lastId, job, input };
    waiting.set(request.id, { resolve, reject, onProgress });
    worker ??= start();
    worker.postMessage(request);
  });
}
