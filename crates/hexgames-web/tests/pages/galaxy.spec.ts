import { expect, type Locator } from "@playwright/test";

import { eclipse } from "../../lib/node.js";
import { pack } from "../../playground/shell/address.js";
import { native } from "../support/native.js";
import { SCRIPT, test, type User } from "../support/user.js";

const cell = (q: number, r: number) => ({ q, r });
const HOME = cell(2, 0);
const BEYOND = cell(3, 0);

/** A link to a galaxy of Planta and Orion, after some actions. */
function link(steps: eclipse.Action[], species = ["planta", "orion"], edition = "second_dawn") {
  const seats = species.map((id) => ({ species: id }));
  const table = { version: 3, edition, players: seats.length, seats, modules: [] };
  return `galaxy.html#work=${pack({ table, seed: "1", steps, player: 1 }) ?? ""}`;
}

/** Planta lays a tile beyond their home, with a wormhole to the west. */
function laid(tile: number, disc = false): eclipse.Action[] {
  const rotation = new eclipse.Galaxy({ players: 2 }, 1).legalRotations(1, BEYOND, tile)[0];
  return [
    { type: "explore", player: 1, zone: BEYOND, tiles: [tile] },
    { type: "place", player: 1, tile, rotation, disc },
  ];
}

async function saved(user: User) {
  return eclipse.Galaxy.fromJson(await user.downloadText("Save"));
}

async function pressAll(user: User, ...names: (string | Locator)[]) {
  for (const name of names) await user.press(name);
  await user.wait();
}

const card = (user: User) => user.page.getByRole("region", { name: "Sector" });
const odds = (user: User) => user.page.getByRole("group", { name: "Odds of the fight" });
const row = (user: User, table: string, name: string) =>
  user.page
    .getByRole("table", { name: table })
    .getByRole("row", { name: new RegExp(`^${name}`) })
    .getByRole("cell");

async function expectTurn(user: User, player: number) {
  await expect(user.button(new RegExp(`^${player} [A-Z]`))).toHaveAttribute("aria-pressed", "true");
}

test("follows a round of four players, with a fight and a correction, to its score", async ({
  page,
  user,
}) => {
  await user.visit("galaxy.html");
  // Planta find an ancient, and Eridani an empty sector.
  await user.tap(BEYOND);
  await pressAll(user, "Tile 305", "Place");
  await expectTurn(user, 2);
  await user.tap(cell(1, -1));
  await pressAll(user, "Tile 102", "Place and claim", user.button("Colonise science").first());
  // Hydran discard, and Mechanema's tile is entered as 306 but is 317.
  await user.tap(cell(-3, 0));
  await pressAll(user, "Tile 304", "Discard");
  await user.tap(cell(-3, 3));
  await pressAll(user, "Tile 306", "Place and claim", "Tile", "Tile 317");

  // Planta build a cruiser and attack with both ships.
  await user.tap(HOME);
  await pressAll(user, "Pieces", "More: cruisers", "Sector", "Move all");
  await user.tap(BEYOND);
  await expect(odds(user)).toContainText(/\d% attacks/);
  await pressAll(user, "Destroy one interceptor of Planta", "Destroy one ancient");
  await pressAll(user, "Claim for Planta", "Keep it for points", "Add a reputation of 3", "Close");

  await expect(row(user, "Score", "Total")).toHaveText(["8+", "5", "3", "5"]);
  await user.press(page.getByLabel("Reveal the reputation tiles"));
  await expect(row(user, "Score", "Total")).toHaveText(["11", "5", "3", "5"]);
  const text = await user.downloadText("Save");
  const { players } = JSON.parse(native("eclipse-map tally - --json", text)) as eclipse.Tally;
  expect(players.map(({ score }) => score.total)).toEqual([11, 5, 3, 5]);
  expect(players[0]?.ships).toMatchObject({ interceptor: 0, cruiser: 1 });
  expect(players[1]?.cubes.science).toBe(2);
  expect(eclipse.Galaxy.fromJson(text).view().stacks.outer.discard).toEqual([304]);
});

test("turns, swaps and takes back a placed tile, and undoes each", async ({ user }) => {
  const cube = { type: "colonise", player: 1, at: BEYOND, square: "money" };
  await user.visit(link([...laid(306, true), cube]));
  const before = (await saved(user)).sector(BEYOND);
  await user.tap(BEYOND);
  await pressAll(user, "Tile", "Turned 60°");
  expect((await saved(user)).sector(BEYOND)).toMatchObject({ tile: 306, rotation: 1 });
  // This one has no square for the cube.
  await pressAll(user, "Tile 310");
  const swapped = (await saved(user)).sector(BEYOND);
  expect([swapped?.tile, swapped?.owner, swapped?.cubes]).toEqual([310, 1, {}]);
  await pressAll(user, "Take it back, with its pieces");
  expect((await saved(user)).sector(BEYOND)).toBeNull();
  await pressAll(user, "Undo", "Undo", "Undo");
  expect((await saved(user)).sector(BEYOND)).toEqual(before);
});

test("shows a sector as it is, and why a ship cannot leave", async ({ page, user }) => {
  const add = (piece: string, player: number) => ({ type: "add", at: BEYOND, piece, player });
  await user.visit(link([...laid(301), add("cruiser", 1), add("starbase", 2)]));
  await user.tap(BEYOND);
  await pressAll(user, "Sector");
  const planta = page.getByRole("group", { name: "Ships of Planta" });
  await expect(card(user)).toContainText("Held by nobody. 2 VP, 2 ancients");
  await expect(planta).toContainText("1 cruiserPinned by hostile ships: 1 of 1.");
  await expect(card(user)).toContainText("Starbases never move");

  await pressAll(user, "Pieces", "Fewer: ancients", "Fewer: ancients", "Orion Hegemony");
  await pressAll(user, "Fewer: starbases", "Sector");
  await user.doublePress("Claim for Planta");
  await expect(card(user)).toContainText("Held by Planta");
  await expect(card(user)).not.toContainText(/ancient|Pinned|starbase/);
  await pressAll(user, "Use the discovery", "Move one of 1 cruiser", "226 1 move");
  await expect(planta).toContainText("1 interceptor ›1 cruiser ›");
  await user.unfold("Tally");
  await expect(row(user, "Tally", "Materials")).toHaveText(["1/1", "1/1"]);
});

test("records a retreat, and the sector changing hands", async ({ user }) => {
  const add = (player: number) => ({ type: "add", at: BEYOND, piece: "cruiser", player });
  await user.visit(link([...laid(306, true), add(1), add(2)]));
  await pressAll(user, "Fight at 306", "Planta retreats", "226", "Claim for Orion Hegemony");
  await expect(user.button("Add a reputation of 2")).toBeVisible();
  const galaxy = await saved(user);
  expect(galaxy.sector(BEYOND)).toMatchObject({ owner: 2, ships: [{ player: 2 }] });
  expect(galaxy.sector(HOME)?.ships).toContainEqual({ player: 1, ship: "cruiser", count: 1 });
});

test("makes every edit, and the odds of an attack follow", async ({ page, user }) => {
  const check = (label: string) => user.press(page.getByLabel(label, { exact: true }));
  await user.visit(link([]));
  await user.unfold("Blueprints");
  await pressAll(user, "More: hull", "More: hull", "More: plasma missiles");
  await user.unfold("Abilities");
  await check("Jump drive");
  await user.unfold("Score sheet");
  await pressAll(user, "More: ambassadors", "More: grid");
  await check("Holds the traitor card");
  await user.tap(HOME);
  await pressAll(user, "Pieces", "More: dreadnoughts");
  await check("orbital");
  await user.tap(cell(-2, 0));
  await pressAll(user, "Fight");

  const galaxy = await saved(user);
  expect(galaxy.sector(HOME)?.orbital).toBe(true);
  expect(galaxy.view().players[0]).toMatchObject({
    abilities: ["jump_drive"],
    blueprints: { interceptor: { hull: 2, missiles: [2] } },
    score: { ambassadors: 1, technologies: [0, 1, 0], traitor: true },
  });
  const battle = galaxy.battle({ player: 1, at: cell(-2, 0), from: [HOME] });
  const wins = (100 * eclipse.battleOdds(battle).attacker_wins).toFixed(1);
  await expect(odds(user)).toContainText(`${wins}% attacks`);
  await expect(odds(user)).toContainText("1 interceptor, 1 dreadnought");
});

test("opens a file with its setup and its turn, as one step that can be redone", async ({
  page,
  user,
}) => {
  const galaxy = new eclipse.Galaxy({ edition: "new_dawn", seats: ["orion", "lyra", "draco"] }, 9);
  galaxy.apply({ type: "explore", player: 1, zone: BEYOND });
  galaxy.apply({ type: "discard", player: 1 });
  const field = (name: string) => page.getByLabel(name, { exact: true });
  await user.visit(link([]));
  await user.open({ "game.json": galaxy.toJson() });
  await expectTurn(user, 2);
  await user.unfold("Setup");
  const setup = { Edition: "new_dawn", Players: "3", "Player 2": "lyra", Seed: "9" };
  for (const [name, value] of Object.entries(setup)) await expect(field(name)).toHaveValue(value);

  await user.press("Undo");
  await expect(field("Players")).toHaveValue("2");
  await pressAll(user, "Redo");
  await user.unfold("Log");
  await pressAll(user, "Strike out the latest");
  await expect(page.getByRole("region", { name: "Drawn tile" })).toBeInViewport();
  await pressAll(user, "Undo");
  expect(await user.downloadText("Save")).toBe(galaxy.toJson());
});

test("stays free for edits during a large battle's odds", async ({ page, user }) => {
  const fleet = { interceptor: 8, cruiser: 4, dreadnought: 2, starbase: 4 };
  const steps = [1, 2].flatMap((player) =>
    Object.entries(fleet).flatMap(([piece, count]) => [
      { type: "add", at: HOME, piece, player, count },
      { type: "blueprint", player, class: piece, hull: 4, computer: 2, cannons: [1, 2, 4] },
    ]),
  );
  await user.visit(link(steps));
  await user.expectResponsive(async () => {
    await user.press("Fight at 226");
    await expect(odds(user)).toContainText(/≈\d+% attacks/);
    await user.press("Destroy one starbase of Planta");
    await expect(odds(user)).toContainText("3 starbases");
    await expect(odds(user)).toContainText("Working out the odds");
  });
  await user.press("Close");
  await expect.poll(() => page.workers().length).toBe(1);
});

test("is set up and explored, with the odds and rotations of the commands @once", async ({
  page,
  user,
}) => {
  await user.visit("galaxy.html");
  await user.unfold("Setup");
  await user.choose("Players", "3");
  await user.choose("Player 1", "hydran");
  const start = await user.downloadText("Save");
  expect(start).toBe(
    native("eclipse-map new --species hydran,eridani,planta --players 3 --seed 1"),
  );

  const zone = cell(1, 0);
  const [chances] = JSON.parse(
    native("eclipse-map odds - --player 1 --zone 1,0", start),
  ) as eclipse.Odds[];
  await user.tap(zone);
  await expect(page.getByRole("region", { name: "Zone" })).toContainText(
    `${Math.round(100 * (chances?.ancients.value ?? NaN))}% ancients`,
  );
  await pressAll(user, "Draw for me");
  const plays = (await saved(user)).plays({ player: 1, distinct: true });
  const legal = [...new Set(plays.flatMap((play) => ("rotation" in play ? [play.rotation] : [])))];
  await expect(page.locator(".rotations button")).toHaveCount(legal.length);
  await user.tap(zone);
  await pressAll(user, "Place", "Explore the rest");
  const galaxy = await saved(user);
  expect(galaxy.sector(zone)?.rotation).toBe(legal[1]);
  await expect(row(user, "Score", "Total")).toHaveText(
    galaxy.tally().players.map(({ score }) => String(score.total)),
  );
  const colours = await page
    .locator(".tools .disc")
    .evaluateAll((discs) => discs.map((disc) => getComputedStyle(disc).backgroundColor));
  expect(new Set(colours).size).toBe(3);
});

test("lets Draco name two tiles over a reload, and lay one by its own wormholes @once", async ({
  page,
  user,
}) => {
  await user.visit(link([], ["draco", "orion"], "new_dawn"));
  await user.tap(cell(1, 0));
  await pressAll(user, "Tile 103");
  await user.reload();
  await pressAll(user, "Tile 102", "My tile 102 has other wormholes");
  await expect(page.getByRole("group", { name: /^Rotations of/ })).toHaveCount(2);
  await pressAll(user, "Wormhole to the east", "Wormhole to the west", "Lay it so");
  expect((await saved(user)).sector(cell(1, 0))).toMatchObject({ tile: 102, wormholes: [0, 3] });
});

test("refuses in its own words, and keeps names as text", async ({ page, user }) => {
  await user.visit(link([{ type: "score", player: 1, technologies: [7, 0, 0] }]));
  const before = await user.downloadText("Save");
  await user.unfold("Score sheet");
  await user.press("More: military");
  await expect(user.alert).toContainText(/^Technologies: .*\b7\b/);
  await user.open({ "setup.json": { players: 9 } });
  await expect(user.alert).toContainText("players");
  expect(await user.downloadText("Save")).toBe(before);

  const species_set = { species: [{ id: "x", name: SCRIPT, homes: [226] }] };
  await user.open({ "setup.json": { players: 2, seats: ["x"], species_set } });
  await user.unfold("Setup");
  await user.choose("Players", "3");
  await expect(page.locator(".roll small")).toHaveText([`1 ${SCRIPT}`, /^2 /, /^3 /]);
});

test("opens a link of 0.1 with the stacks that it had then @once", async ({ user }) => {
  const table = { edition: "new_dawn", players: 2, seats: [], modules: ["expansion"] };
  const steps = [{ type: "explore", player: 1, zone: cell(2, -1), tiles: [214] }];
  await user.visit(`galaxy.html#work=${pack({ table, seed: "1", steps, player: 1 }) ?? ""}`);
  await expect(user.page.getByRole("region", { name: "Drawn tile" })).toContainText("Tile 214");
});
