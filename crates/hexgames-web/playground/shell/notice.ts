// What the page has to say, and what it is waiting for.

import { signal } from "@preact/signals";
import type { Cell, Problem } from "hexgames";

import { refusalIn } from "./engine.js";

export interface Notice {
  tone: "error" | "warning" | "info";
  message: string;
  problems?: Problem[];
  /** The cells that it is about. */
  cells?: Cell[];
}

export interface Busy {
  label: string;
  /** How much is done, from 0 to 1, if that is known. */
  share?: number;
}

/** It stays until the user dismisses it or does something else. */
export const notice = signal<Notice | undefined>(undefined);

/** Work besides that of the session, such as making a download. */
export const errand = signal<Busy | undefined>(undefined);

export function tell(message: string): void {
  notice.value = { tone: "info", message };
}

export function warnOf(problems: Problem[], message = "Opened, but:"): void {
  if (problems.length > 0) notice.value = { tone: "warning", message, problems };
}

/** Shows why a job failed, unless the user stopped it. */
export function complain(error: unknown): void {
  const { code, message, problems, cells } = refusalIn(error);
  if (code !== "cancelled") notice.value = { tone: "error", message, problems, cells };
}

let errands = 0;

/** Runs an errand under a label. If it fails, the user is told and it gives nothing. */
export async function runErrand<T>(label: string, work: Promise<T>): Promise<T | undefined> {
  errands++;
  errand.value = { label };
  notice.value = undefined;
  try {
    return await work;
  } catch (error) {
    complain(error);
    return undefined;
  } finally {
    if (--errands === 0) errand.value = undefined;
  }
}

/** Hands the user the file that a job makes. */
export function download(work: Promise<File>): void {
  void runErrand("Making the file", work).then((file) => {
    if (!file) return;
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => {
      URL.revokeObjectURL(href);
    }, 60_000);
  });
}
