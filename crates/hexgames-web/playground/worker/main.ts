// The worker: all solving, thinking and drawing happens here, so that the page never waits.

import { HexgamesError } from "hexgames";

import { jobs, prepare } from "./jobs.js";
import type { Reply, Request } from "./protocol.js";

function send(reply: Reply): void {
  postMessage(reply);
}

async function answer({ id, job, input }: Request): Promise<void> {
  try {
    await prepare(job);
    const run = jobs[job] as (input: unknown, report: (progress: unknown) => void) => unknown;
    const output = await run(input, (progress) => {
      send({ kind: "progress", id, progress });
    });
    send({ kind: "done", id, output });
  } catch (error) {
    if (error instanceof HexgamesError) {
      const { code, message, problems, rule, cells } = error;
      send({ kind: "refused", id, refusal: { code, message, problems, rule, cells } });
    } else {
      send({ kind: "broken", message: String(error) });
    }
  }
}

onmessage = (event: MessageEvent<Request>) => void answer(event.data);
