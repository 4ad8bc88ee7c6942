import type { Refusal } from "hexgames";

import type { jobs } from "./jobs.js";

export type Job = keyof typeof jobs;
export type Input<J extends Job> = Parameters<(typeof jobs)[J]>[0];
export type Output<J extends Job> = Awaited<ReturnType<(typeof jobs)[J]>>;
export type ProgressOf<J extends Job> = Parameters<(typeof jobs)[J]>[1] extends (
  progress: infer P,
) => void
  ? P
  : never;

export interface Request {
  id: number;
  job: Job;
  input: unknown;
}

export type Reply =
  | { kind: "progress"; id: number; progress: unknown }
  | { kind: "done"; id: number; output: unknown }
  | { kind: "refused"; id: number; refusal: Refusal }
  | { kind: "broken"; message: string };
