import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

import { ROOT } from "../../scripts/places.js";

const BIN = process.env.HEXGAMES_BIN ?? join(ROOT, "target/debug");

/** What one of the native commands prints. `input` is its standard input. */
export function native(line: string, input?: string) {
  const [program = "", ...args] = line.split(" ");
  return execFileSync(join(BIN, program), args, {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: "pipe",
  });
}

/** Runs command lines in a folder with some files, and gives the text of the file `result`. */
export function runScript(script: string, files: Record<string, Uint8Array>, result: string) {
  const cwd = mkdtempSync(join(tmpdir(), "hexgames-script-"));
  try {
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes);
    const env = { ...process.env, PATH: `${BIN}${delimiter}${process.env.PATH ?? ""}` };
    execFileSync("sh", ["-ec", script], { cwd, env, stdio: "pipe" });
    return readFileSync(join(cwd, result), "utf8");
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
