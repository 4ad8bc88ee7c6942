// Builds the npm package in target/npm/, from lib/ and the WebAssembly that xtask put in lib/wasm/.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";

import { build } from "esbuild";

import { CRATE, GAMES, PACKAGE, ROOT, TSC } from "./places.js";

const version = /^version = "(.*)"/m.exec(readFileSync(join(ROOT, "Cargo.toml"), "utf8"))?.[1];

/** Each WebAssembly module's name in the package, and its file. Canal's two share their script. */
const MODULES: [string, string][] = [
  ["canal", "canal_small_bg.wasm"],
  ["canal-art", "canal_bg.wasm"],
  ["eclipse", "eclipse_bg.wasm"],
  ["knights", "knights_bg.wasm"],
];

const manifest = {
  name: "hexgames",
  version,
  description:
    "Canal maps by Wave Function Collapse, Eclipse galaxies and hex tactics, in WebAssembly",
  keywords: ["hex", "wave-function-collapse", "procedural-generation", "tactics", "wasm"],
  license: "MIT OR Apache-2.0",
  type: "module",
  engines: { node: ">=20.16" },
  sideEffects: false,
  types: "./node.d.ts",
  exports: {
    ".": { types: "./node.d.ts", node: "./node.js", default: "./browser.js" },
    ...Object.fromEntries(GAMES.map((game) => [`./${game}`, `./${game}.js`])),
    ...Object.fromEntries(MODULES.map(([name, file]) => [`./${name}.wasm`, `./wasm/${file}`])),
    "./package.json": "./package.json",
  },
};

const WASM = join(CRATE, "lib/wasm");
for (const game of GAMES) {
  // Compressed first, since base64 that a server compresses is a third larger.
  const packed = deflateRawSync(readFileSync(join(WASM, `${game}_bg.wasm`)), { level: 9 });
  const base64 = packed.toString("base64");
  writeFileSync(join(WASM, `${game}_base64.js`), `export default "${base64}";\n`);
  writeFileSync(
    join(WASM, `${game}_base64.d.ts`),
    "declare const text: string;\nexport default text;\n",
  );
}

rmSync(PACKAGE, { recursive: true, force: true });
execFileSync(process.execPath, [TSC, "--project", join(CRATE, "lib"), "--outDir", PACKAGE], {
  stdio: "inherit",
});
const scripts = GAMES.flatMap((it) => [`${it}.js`, `${it}_base64.js`]);
for (const name of [...scripts, ...MODULES.map(([, file]) => file)]) {
  cpSync(join(WASM, name), join(PACKAGE, "wasm", name));
}
// The package has no dependencies, so the one function that it needs of fflate is built into it.
const licence = readFileSync(join(CRATE, "node_modules/fflate/LICENSE"), "utf8");
await build({
  entryPoints: [join(CRATE, "lib/inflate.ts")],
  outdir: PACKAGE,
  bundle: true,
  format: "esm",
  banner: { js: `/*! Includes part of fflate.\n\n${licence}*/` },
});
for (const name of ["README.md", "../../LICENSE-MIT", "../../LICENSE-APACHE"]) {
  cpSync(join(CRATE, name), join(PACKAGE, name.replace("../../", "")));
}
writeFileSync(join(PACKAGE, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
