// No page loses a state that its user had.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect } from "@playwright/test";

import { ROOT } from "../../scripts/places.js";
import { link, studio, workIn, world } from "../support/links.js";
import { test, type User } from "../support/user.js";

const scenario = () => readFileSync(join(ROOT, "data/knights/scenarios/charge.json"), "utf8");
const TABLE = { edition: "second_dawn", players: 2, seats: [], modules: [] };

/** For each page: the section with its seed, its undo and redo, and a link and a file for any number. */
const PAGES = {
  studio: {
    section: "Map",
    steps: ["Undo", "Redo"],
    link: (seed: string) => studio({ seed }, "v0"),
    file: (seed: number) => ({ width: 8, height: 6, seed }),
  },
  world: {
    section: "World",
    steps: ["Undo", "Redo"],
    link: (seed: string) => world({ seed }, "v0"),
    file: (seed: number) => ({ seed }),
  },
  battle: {
    section: "Battle",
    steps: ["Last battle", "Later battle"],
    link: (seed: string) =>
      link("battle", { start: "charge", seed, seats: ["human", "greedy"], steps: [] }),
    file: scenario,
  },
  galaxy: {
    section: "Setup",
    steps: ["Undo", "Redo"],
    link: (seed: string) => link("galaxy", { table: TABLE, seed, steps: [], player: 1 }),
    file: (seed: number) => ({ players: 2 + (seed % 3) }),
  },
} as const;

/** The state of a page, less what it adds of itself once the work is done. */
function stateAt(address: string) {
  return JSON.stringify({ ...workIn(address), generator: undefined });
}

async function stateOf(user: User) {
  return stateAt(await user.page.evaluate(() => location.href));
}

/** Every state that History, undo and redo lead to. */
async function reachable(user: User, steps: readonly string[]) {
  const addresses = await user.page.evaluate(async (names) => {
    const until = async (isSo: () => unknown) => {
      do await new Promise((resolve) => setTimeout(resolve));
      while (!isSo());
    };
    const button = (name: string) =>
      [...document.querySelectorAll("button")].find(
        (it) => (it.ariaLabel ?? it.textContent) === name,
      );
    const branches = () => document.querySelectorAll<HTMLElement>(".branches li > :first-child");
    const found = [];
    for (let visited = 0, count = 1; visited < count; visited++) {
      button("History")?.click();
      await until(() => branches().length);
      count = branches().length;
      // The one that is visited goes to the top, so the last is always new.
      const replace = history.replaceState.bind(history);
      await new Promise<void>((entered) => {
        history.replaceState = (...args) => {
          replace(...args);
          entered();
        };
        branches()[count - 1]?.click();
      });
      history.replaceState = replace;
      await until(() => true);
      for (const name of names) {
        found.push(location.href);
        while (button(name)?.disabled === false) {
          button(name)?.click();
          await until(() => true);
          found.push(location.href);
        }
      }
    }
    return found;
  }, steps);
  return new Set(addresses.map(stateAt));
}

/** The same shuffle for the same seed. */
function shuffled<T>(list: T[], seed: number) {
  let state = seed;
  const next = () => (state = (state * 48271 + 11) % 2147483647);
  return list
    .map((item) => ({ item, key: (next() * next()) % 9973 }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

const MIX = "edit edit edit edit undo undo undo undo redo redo file link reload tab tab tab".split(
  " ",
);

for (const [index, [name, page]] of Object.entries(PAGES).entries()) {
  test(`the ${name} loses nothing to a mix of edits, undos, files, links, reloads and tabs`, async ({
    user: first,
  }, { repeatEachIndex }) => {
    const seed = 1 + index + 4 * Number(first.hasTouch) + 8 * repeatEachIndex;
    const [undo, redo] = page.steps;
    await first.visit(page.link("1"));
    const had = new Set([await stateOf(first)]);
    /** What each tab's undo and redo should do. */
    let tab = { user: first, states: [...had], at: 0 };
    let other: typeof tab | undefined;

    for (const [nth, move] of shuffled(MIX, seed).entries()) {
      const { user, states, at } = tab;
      const fresh = 100 + nth;
      if (move === "tab") {
        // A new tab takes up the latest work.
        const next = other ?? { user: await user.secondTab(), states: [...states], at };
        if (!other) await next.user.visit(`${name}.html`);
        [tab, other] = [next, tab];
        await tab.user.page.bringToFront();
      } else if (move === "reload") {
        await user.reload();
      } else if (move === "undo" || move === "redo") {
        const [button, to] = move === "undo" ? [undo, at - 1] : [redo, at + 1];
        if (states[to] === undefined) continue;
        await user.press(button);
        tab.at = to;
      } else {
        if (move === "edit") await user.unfold(page.section);
        if (move === "edit") await user.type("Seed", String(fresh));
        else if (move === "file") await user.open({ [`${fresh}.json`]: page.file(fresh) });
        else await user.visit(page.link(String(fresh)));
        await user.wait();
        const state = await stateOf(user);
        expect(had, `${move} ${nth} makes a new state`).not.toContain(state);
        had.add(state);
        [tab.states, tab.at] = [[...states.slice(0, at + 1), state], at + 1];
      }
      await tab.user.wait();
      expect(await stateOf(tab.user), `${move} ${nth}, seed ${seed}`).toBe(tab.states[tab.at]);
    }

    await tab.user.page.bringToFront();
    expect(await reachable(tab.user, page.steps)).toEqual(had);
  });
}

test("History leads back to what an edit after an undo left, and asks before it deletes", async ({
  page,
  user,
}) => {
  await user.visit(studio({}, "v0"));
  await user.type("Seed", "2");
  await user.wait();
  await user.press("Undo");
  await user.type("Seed", "3");
  await user.wait();
  await user.press("History");
  await user.press(/^v0, 12×8, seed 2/);
  await expect(page.getByLabel("Seed")).toHaveValue("2");

  await user.press("History");
  await user.press(/^Remove .*seed 3/);
  await user.press("Cancel");
  await expect(page.locator(".branches li")).toHaveCount(2);
  await user.press(/^Remove .*seed 3/);
  await user.press("Delete");
  await expect(page.locator(".branches li")).toHaveCount(1);
});

test("opens what release 0.1 stored in the browser @once", async ({ page, user }) => {
  const map = (seed: string, patches: object[] = []) => ({
    tiles: "waterways",
    config: { seed, width: 9, height: 7, strategy: "connected" },
    patches,
  });
  const cells = [{ q: 3, r: 3 }];
  const patched = map("6", [
    { cells, seed: "4" },
    { cells, seed: "5", effect: { only: ["aqueduct"], never: ["aqueduct"] } },
  ]);
  const alone = (now: object) => ({ history: { past: [], now, future: [] }, good: now });
  const stored = {
    studio: { history: { past: [map("5")], now: patched, future: [map("7")] }, good: patched },
    world: alone({ tiles: "v0", config: { seed: "8" } }),
    "world-place": "1732.05_0_60",
    battle: alone({ start: "charge", seed: "9", side: 1, opponent: "random", steps: [] }),
    galaxy: alone({ table: TABLE, seed: "10", steps: [], player: 2 }),
  };
  await page.goto("./");
  await page.evaluate(async (records) => {
    const opening = indexedDB.open("keyval-store");
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("keyval");
      for (const [key, value] of Object.entries(records)) store.put(value, location.pathname + key);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }, stored);

  const seed = page.getByLabel("Seed");
  await user.visit("studio.html");
  await expect(seed).toHaveValue("6");
  await expect(page.locator("aside")).toContainText(
    /Another release made this map.*edit 2 no longer/,
  );
  await user.press("Redo");
  await expect(seed).toHaveValue("7");
  await user.press("Undo");
  await user.press("Undo");
  await expect(seed).toHaveValue("5");
  await user.visit(link("studio", patched));
  await expect(seed).toHaveValue("6");

  await user.visit("world.html");
  await expect(seed).toHaveValue("8");
  await expect(page.getByLabel("Column")).toHaveValue("1000");
  await user.visit(`${link("world", { tiles: "v0", config: { seed: "3" } })}&at=0_30_60`);
  await expect(page.getByLabel("Row", { exact: true })).toHaveValue("20");
  await user.visit("battle.html");
  await expect(seed).toHaveValue("9");
  await user.visit("galaxy.html");
  await user.unfold("Setup");
  await expect(seed).toHaveValue("10");
});
