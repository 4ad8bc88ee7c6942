// A Vite project with no configuration, which has the README's examples for pages and workers.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { expect, test, type Page } from "@playwright/test";
import { build, createServer, preview } from "vite";

import { examples, newProject } from "../support/project.js";

/** These have the canal module with a PNG renderer and a reader of Tiled's maps. */
const WITH_ART = ["canal", "asker", "art"];
const mostBytes = (page: string) => (WITH_ART.includes(page) ? 1_800_000 : 1_200_000);
const [lean = "", worker = "", asker = ""] = examples("js");
const plain = (game: string, shown: string) =>
  `import { ${game} } from "hexgames";\nconsole.log(${shown});`;

/** The README's lean page, with another module, drawing a PNG picture. */
const drawing = (module: string) =>
  `${lean.replace("canal.wasm", module).replace(".cells().length", ".toPng()[0]").trim().slice(0, -1)}
    .catch((error) => console.log(error.code));`;

/** Each page's script, and what it logs. */
const PAGES: Record<string, [string, string]> = {
  canal: [plain("canal", 'canal.generate("v0", { width: 9, height: 7 }).cellCount'), "63"],
  eclipse: [plain("eclipse", "new eclipse.Galaxy({ players: 5 }).view().players.length"), "5"],
  knights: [plain("knights", "new knights.Battle().currentPlayer"), "1"],
  lean: [lean, "640"],
  art: [drawing("canal-art.wasm"), "137"],
  artless: [drawing("canal.wasm"), "not_ready"],
  asker: [asker, "16384"],
};

let root: string;

test.describe.configure({ mode: "serial" });

test.beforeAll(() => {
  root = newProject();
  writeFileSync(join(root, "worker.js"), worker);
  for (const [name, [script]] of Object.entries(PAGES)) {
    writeFileSync(join(root, `${name}.js`), script);
    const html = `<link rel="icon" href="data:,"><script type="module" src="./${name}.js"></script>`;
    writeFileSync(join(root, `${name}.html`), html);
  }
});

test.afterAll(() => {
  rmSync(root, { recursive: true });
});

/** Opens a page and waits for what it logs. Gives the compressed bytes of all that it fetched. */
async function visit(page: Page, url: string, logged: string): Promise<number> {
  const [said, fetched] = [[] as string[], new Set<string>()];
  page.on("console", (message) => said.push(message.text()));
  page.on("pageerror", (error) => said.push(String(error)));
  page.on("request", (request) => fetched.add(request.url()));
  await page.goto(url);
  await expect.poll(() => said.filter((it) => !it.startsWith("[vite]"))).toContain(logged);
  await page.close();
  const bodies = await Promise.all([...fetched].map(async (it) => (await fetch(it)).bytes()));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
}

const LOCAL = { host: "127.0.0.1", port: 0 };

test("it works from Vite's dev server, on the page and in a worker", async ({ context }) => {
  const server = await (await createServer({ root, logLevel: "error", server: LOCAL })).listen();
  try {
    for (const [name, [, logged]] of Object.entries(PAGES)) {
      await visit(
        await context.newPage(),
        `${server.resolvedUrls?.local[0] ?? ""}${name}.html`,
        logged,
      );
    }
  } finally {
    await server.close();
  }
});

test("it works from Vite's build, and a page fetches only its own game", async ({ context }) => {
  for (const [name, [, logged]] of Object.entries(PAGES)) {
    const rollupOptions = { input: join(root, `${name}.html`) };
    await build({ root, logLevel: "error", build: { rollupOptions, reportCompressedSize: false } });
    const server = await preview({ root, logLevel: "error", preview: LOCAL });
    try {
      const url = `${server.resolvedUrls?.local[0] ?? ""}${name}.html`;
      const bytes = await visit(await context.newPage(), url, logged);
      console.log(`${name}: ${bytes} bytes compressed`);
      expect(bytes, name).toBeGreaterThan(100_000);
      expect(bytes, name).toBeLessThan(mostBytes(name));
    } finally {
      await server.close();
    }
  }
});
