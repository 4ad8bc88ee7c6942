import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import type { LaunchOptions } from "@playwright/test";

/** The program that an environment variable names, or the first of `names` on the path. */
export function findProgram(variable: string, names: string[]): string {
  const onPath = names.flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (found !== undefined) return found;
  throw new Error(
    `Install ${names[0] ?? ""} (on Debian, with \`apt install\`), or set ${variable} to its path.`,
  );
}

/** Chromium or Chrome, kept from calling home. */
export function launchOptions(): LaunchOptions {
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  return { executablePath, args };
}
