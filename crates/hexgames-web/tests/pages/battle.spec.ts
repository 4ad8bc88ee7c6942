import { expect } from "@playwright/test";

import { knights } from "../../lib/node.js";
import thePass from "../../playground/battle/released/the-pass.json" with { type: "json" };
import { pack } from "../../playground/shell/address.js";
import { fromOffset } from "../../playground/stage/geometry.js";
import { native } from "../support/native.js";
import { SCRIPT, test, type User } from "../support/user.js";

const at = (x: number, y: number) => fromOffset({ x, y });

/** Red's units cannot move or strike, so that nothing depends on what the computer plays. */
const DUEL: knights.ScenarioFile = {
  name: SCRIPT,
  board_size: [9, 5],
  rules: {
    unit_types: {
      post: { base: "archer", behaviours: ["rotate"] },
      wagon: { base: "warrior", action_points: 3 },
    },
  },
  units: [
    { name: SCRIPT, type: "cavalry", x: 1, y: 2, player: 1 },
    { name: "Wagon", type: "wagon", x: 0, y: 4, player: 1 },
    { name: "Picket", type: "post", x: 4, y: 2, player: 2 },
    { name: "Lurker", type: "post", x: 8, y: 0, player: 2 },
  ],
  round_limit: 2,
};

/** A link to a scenario. It spares a test the drawing of the default battle. */
function link(scenario: knights.ScenarioFile, seats = ["human", "greedy"]) {
  const start = { name: "own.json", text: JSON.stringify(scenario), isSave: false };
  return `battle.html#work=${pack({ start, seed: "1", seats, steps: [] }) ?? ""}`;
}

async function saved(user: User) {
  return knights.Battle.fromJson(await user.downloadText("Save"));
}

const status = (user: User) => user.page.locator(".status");
const unitCard = (user: User) => user.page.getByRole("region", { name: "Selected unit" });

async function expectSeats(user: User, blue: string, red: string) {
  await expect(user.page.getByRole("combobox", { name: "Blue" })).toHaveValue(blue);
  await expect(user.page.getByRole("combobox", { name: "Red" })).toHaveValue(red);
}

test("is fought under fog, with each forecast in view, and bared at its end", async ({
  page,
  user,
}) => {
  const card = unitCard(user);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await user.visit(link(DUEL));
  await user.point(at(8, 0));
  await expect(user.caption).toHaveText("8,0: unexplored");

  await user.tap(at(1, 2));
  await expect(card).toContainText(SCRIPT);
  await user.tap(at(4, 2));
  await expect(card).toContainText(/range/);
  await user.point(at(3, 2));
  await expect(page.locator(".route")).toBeAttached();
  await expect(card).toContainText("Move (2 AP)");
  await user.tap(at(3, 2));

  await user.unfold("Armies");
  await user.tap(at(4, 2));
  const offer = card.locator(".offer", { hasText: "Attack" });
  await expect(offer).toBeInViewport({ ratio: 1 });
  const [, kills, left] = /Kills (\d+), leaving (\d+)/.exec(await offer.innerText()) ?? [];
  await user.press(/^Attack/);
  await expect(card).toContainText(`${kills ?? "?"} killed, ${left ?? "?"} left`);
  await expect(page.getByRole("list", { name: "Log" })).toContainText("<script>");

  await user.doublePress("End turn");
  await expect(status(user)).toHaveText("Your move Round 2 of 2");
  await user.press("End turn");
  await expect(page.getByRole("region", { name: "Outcome" })).toContainText("round limit");
  await user.point(at(8, 0));
  await expect(user.caption).toContainText("8,0: plains; Lurker");
});

test("aims afresh for each unit and after a far hex, and undoes and redoes", async ({
  page,
  user,
}) => {
  const card = unitCard(user);
  await user.visit(link(DUEL));
  await user.press("Next unit");
  await user.wait();
  await user.point(at(2, 4));
  await user.press("Next unit");
  await expect(card).toContainText("Wagon");
  await user.wait();
  if (user.hasTouch) {
    await user.tap(at(2, 4));
    await expect(card).toContainText("Move (2 AP)");
    await expect(card).toContainText("3/3 AP");
  }

  await user.tap(at(6, 4));
  await expect(card).toContainText(/takes \d turns/);
  await user.point(at(1, 4));
  await expect(card).toContainText("Move (1 AP)");

  await page.keyboard.press("n");
  await user.press("Face west");
  await expect(user.button("Face west")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("u");
  await expect(user.button("Face east")).toHaveAttribute("aria-pressed", "true");
  await user.press("Redo");
  await expect(user.button("Face west")).toHaveAttribute("aria-pressed", "true");

  await user.press("Next unit");
  await user.tap(at(6, 4));
  await user.press("Set out");
  await user.wait();
  await page.keyboard.press("u");
  await expect(user.alert).toContainText("No undo");
});

test("seats two people, with a cover between their turns", async ({ page, user }) => {
  const units = [
    { name: "Blue foot", type: "warrior", x: 0, y: 1, player: 1 },
    { name: "Red foot", type: "warrior", x: 2, y: 0, player: 2 },
    { name: "Red spy", type: "warrior", x: 8, y: 2, player: 2 },
  ];
  await user.visit(link({ board_size: [9, 3], units }));
  await user.choose("Red", "human");
  await user.doublePress("End turn");
  await expect(page.getByRole("heading", { name: "Red’s turn" })).toBeVisible();
  await expect(page.locator("img, .log, .caption")).toHaveCount(0);
  await page.keyboard.press("e");

  await user.press("I am Red");
  await expect(status(user)).toHaveText("Red’s move Round 1");
  await user.tap(at(8, 2));
  await expect(unitCard(user)).toContainText("Red spy");
  await user.tap(at(2, 0));
  await user.press("Face west");
  await user.press("End turn");
  await expect(user.button("I am Blue")).toBeVisible();

  await user.reload();
  const statuses = await page.evaluateHandle(() => {
    const seen = new Set<string | undefined>();
    const note = () => seen.add(document.querySelector(".status")?.textContent);
    const all = { subtree: true, childList: true, characterData: true };
    new MutationObserver(note).observe(document.body, all);
    return seen;
  });
  await user.press("I am Blue");
  await expect(status(user)).toHaveText("Blue’s move Round 2");
  expect(await statuses.evaluate((seen) => [...seen].filter(Boolean))).toEqual([
    "Red moves Round 1",
    "Blue’s move Round 2",
  ]);
  await user.point(at(8, 2));
  await expect(user.caption).toHaveText("8,2: unexplored");
});

test("opens a save on its own seats, as one step that can be redone", async ({ page, user }) => {
  const battle = new knights.Battle(DUEL, 5);
  battle.submit({ type: "end_turn" });
  const unseated = battle.toJson();
  battle.setSeats("search", "human");
  await user.visit(link(DUEL));
  await user.open({ "red.json": battle.toJson() });
  await expect(status(user)).toHaveText("Your move Round 1 of 2");
  await expectSeats(user, "search", "human");
  await user.tap(at(8, 0));
  await expect(unitCard(user)).toContainText("Lurker");

  await user.press("Last battle");
  await expectSeats(user, "human", "greedy");
  await user.press("Later battle");
  await expectSeats(user, "search", "human");
  expect(await user.downloadText("Save")).toBe(battle.toJson());

  await user.choose("Red", "greedy");
  await user.press("Let Red move");
  await expect(user.button("Let Blue move")).toBeVisible();

  await user.open({ "unseated.json": unseated });
  await expect(page.getByRole("heading", { name: "Red’s turn" })).toBeVisible();
  await expect(user.alert).toContainText("does not say who plays");
});

test("says that a link holds the hidden orders, before it copies one", async ({ page, user }) => {
  await page.addInitScript(() => {
    navigator.clipboard.writeText = (text) => Promise.resolve(void (window.name = text));
  });
  await user.visit(link(DUEL));
  await user.press("Share");
  await expect(page.getByRole("dialog")).toContainText("the fog hides");
  expect(await page.evaluate(() => window.name)).toBe("");
  await user.press("Copy the link");
  await expect(user.alert).toContainText("Link copied");
  expect(await page.evaluate(() => window.name)).toBe(page.url());
});

test("plays the campaign, with messages, chances, healing and survivors", async ({
  page,
  user,
}) => {
  const [card, message] = [unitCard(user), page.getByRole("note", { name: "Message" })];
  const battle = new knights.Battle("campaign-1", 1);
  battle.setSeats("human", "greedy");
  battle.edit({ type: "set", unit: "Lancers", soldiers: 20 });
  battle.edit({ type: "place", unit: "Lookouts", to: { x: 3, y: 2 } });
  await user.visit(link(DUEL));
  await user.open({ "wood.json": battle.toJson() });
  await expect(message).toContainText("The wood is very quiet");

  await user.tap(at(1, 2));
  await expect(message).toHaveCount(0);
  await user.point(at(3, 2));
  await expect(card).toContainText(/Kills \d+ \(90% chance\)/);
  await page.keyboard.press("Escape");
  await user.tap(at(0, 3));
  await user.tap(at(1, 4));
  await expect(card).toContainText("Restores 12, making 32");
  await expect(user.button("Choose Lancers instead")).toBeVisible();
  await user.press(/^Heal/);
  await expect(page.locator(".effect.gain")).toHaveText("+12");

  battle.edit({ type: "remove", unit: "Rangers" });
  battle.edit({ type: "remove", unit: "Toll Keepers" });
  await user.open({ "won.json": battle.toJson() });
  await expect(status(user)).toContainText("You win");
  await user.press("On to the next battle");
  await expect(page.getByRole("combobox", { name: "Scenario" })).toHaveValue("campaign-2");
  const { units } = (await saved(user)).state();
  expect(units.find(({ name }) => name === "Lancers")?.soldiers).toBe(20);
  expect(units.map(({ name }) => name)).not.toContain("Rangers");
});

test("goes on after a reload and from a link, and refuses faulty files @once", async ({
  page,
  user,
  stranger,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await user.visit(link(DUEL));
  await user.choose("Scenario", "convoy");
  await user.press("End turn");
  await expect(status(user)).toContainText("Your move Round 2");
  const save = await user.downloadText("Save");
  await user.reload();
  await stranger.visit(page.url());
  expect(await stranger.downloadText("Save")).toBe(save);

  await user.open({
    "bad.json": { units: [{ name: "A", type: "archr", x: 99, y: 0, player: 1 }] },
  });
  await expect(user.alert).toContainText("did you mean “archer”");
  await user.open({ "changed.json": save.replace('"seed": "1"', '"seed": "2"') });
  await expect(user.alert).toContainText("checksum");
  await user.open({ "vast.json": { ...DUEL, board_size: [120, 100] } });
  await expect(user.alert).toContainText("120×100");
  expect(await user.downloadText("Save")).toBe(save);
  expect(await user.downloadText("Replay page")).toBe(
    native("knights-tactics replay - --html -", save),
  );
});

test("opens a link of 0.1 on its seats, and on the scenario as it was then @once", async ({
  user,
}) => {
  const steps = [{ type: "end_turn" }];
  const old = { start: "the-pass", seed: "7", side: 2, opponent: "search", steps };
  await user.visit(`battle.html#work=${pack(old) ?? ""}`);
  const battle = new knights.Battle(JSON.stringify(thePass), 7);
  battle.submit({ type: "end_turn" });
  battle.setSeats("search", "human");
  expect(await user.downloadText("Save")).toBe(battle.toJson());
});

test("answers while search thinks, and can stop it", async ({ page, user }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await user.visit("battle.html");
  await user.choose("Red", "search");
  // The worker keeps its answer back, so that the test does not race the computer's speed.
  const worker = page.workers().at(-1);
  await worker?.evaluate(() => {
    const post = postMessage;
    self.postMessage = (reply: { output?: { commands?: unknown } }) => {
      if (reply.output?.commands) Object.assign(self, { hasThought: true });
      else post(reply);
    };
  });
  const { scale } = await user.view();
  await user.expectResponsive(async () => {
    await user.press("End turn");
    await expect(page.getByRole("status")).toContainText("Red is thinking");
    await user.press("Zoom in");
    expect((await user.view()).scale).toBeGreaterThan(scale);
    await expect.poll(() => worker?.evaluate(() => "hasThought" in self)).toBe(true);
  });
  await user.press("Cancel");
  await expect(user.button("Let Red move")).toBeVisible();
  await user.choose("Red", "random");
  await expect(status(user)).toHaveText("Your move Round 2");
});
