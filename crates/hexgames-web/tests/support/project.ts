import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { CRATE, PACKAGE } from "../../scripts/places.js";

/** A new project outside the checkout, which has installed the packed package. */
export function newProject(): string {
  const project = realpathSync(mkdtempSync(join(tmpdir(), "hexgames-user-")));
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  cpSync(PACKAGE, join(project, "source"), { recursive: true });
  const packed = execSync("npm pack --silent ./source", { cwd: project, encoding: "utf8" }).trim();
  rmSync(join(project, "source"), { recursive: true });
  execSync(`npm install --offline --silent ./${packed}`, { cwd: project });
  return project;
}

/** The README's examples that are marked with this language. */
export function examples(language: string): string[] {
  const blocks = readFileSync(join(CRATE, "README.md"), "utf8").split("```");
  return blocks
    .filter((it) => it.startsWith(`${language}\n`))
    .map((it) => it.slice(language.length + 1));
}
