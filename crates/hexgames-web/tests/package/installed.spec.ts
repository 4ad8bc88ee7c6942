// The standing check that results do not depend on pointer width: WebAssembly's is 32 bits.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "@playwright/test";

import { CRATE, TSC } from "../../scripts/places.js";
import { native } from "../support/native.js";
import { examples, newProject } from "../support/project.js";

let project: string;

function node(...args: string[]) {
  return execFileSync(process.execPath, args, {
    cwd: project,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/** Type-checks a program as strictly as a user might, the package's own declarations included. */
function compileAndRun(name: string, source: string, ...more: string[]) {
  writeFileSync(join(project, `${name}.ts`), source);
  try {
    node(TSC, "--strict", "--module", "nodenext", "--target", "es2022", ...more, `${name}.ts`);
  } catch (error) {
    throw new Error((error as { stdout: string }).stdout, { cause: error });
  }
  return node(`${name}.js`);
}

test.beforeAll(() => {
  project = newProject();
});

test.afterAll(() => {
  rmSync(project, { recursive: true });
});

test("installed, it gives the maps, galaxies and battles of the native commands", () => {
  const output = compileAndRun(
    "consumer",
    readFileSync(join(import.meta.dirname, "consumer.ts"), "utf8"),
  );
  const made = JSON.parse(output) as { command: string; input?: string; text: string }[];
  expect(made.length).toBeGreaterThan(40);
  const differing = made.filter(({ command, input, text }) => native(command, input) !== text);
  expect(
    differing.map(({ command, input }) => `${command} < ${input?.slice(0, 200) ?? ""}`),
  ).toEqual([]);
});

test("the README's examples type-check and run", () => {
  expect(compileAndRun("readme", examples("ts").join("\n"))).toContain("$.width out_of_range");
});

test("every call gives what it does in Rust, and has the type of that result", () => {
  const script = join(process.env.HEXGAMES_SCRIPT ?? "", "script.ts");
  const files = [join(import.meta.dirname, "checks.ts"), script];
  const source = `${files.map((it) => readFileSync(it, "utf8")).join("")}console.log("done");`;
  const types = ["--typeRoots", join(CRATE, "node_modules/@types"), "--types", "node"];
  expect(compileAndRun("script", source, ...types, "--skipLibCheck")).toBe("done\n");
});

test("a game's own entry works once it is loaded", () => {
  const source = `import * as knights from "hexgames/knights";
    try { knights.shipped(); } catch (error) { console.log((error as knights.Refusal).code); }
    await Promise.all([knights.init(), knights.init()]);
    console.log(String(new knights.Battle().currentPlayer));`;
  expect(compileAndRun("lean", source)).toBe("not_ready\n1\n");
});
