import { expect } from "@playwright/test";
import type { knights } from "hexgames";

import { fromOffset } from "../../playground/stage/geometry.js";
import { native } from "../support/native.js";
import { SCRIPT, test, type User } from "../support/user.js";

const at = (x: number, y: number) => fromOffset({ x, y });

const DUEL: knights.ScenarioFile = {
  name: SCRIPT,
  board_size: [14, 7],
  units: [
    { name: SCRIPT, type: "cavalry", x: 2, y: 3, player: 1 },
    { name: "Picket", type: "archer", x: 5, y: 3, player: 2 },
    { name: "Lurker", type: "warrior", x: 13, y: 0, player: 2 },
  ],
  round_limit: 2,
};

async function stateOf(user: User) {
  return JSON.parse(
    native("knights-tactics replay -", await user.downloadText("Save")),
  ) as knights.StateFile;
}

async function endTurn(user: User) {
  await user.press("End turn");
  await expect(user.page.locator(".status")).not.toContainText("Your move Round 1");
}

test("is fought to its end under fog @main", async ({ page, user }) => {
  const card = page.getByRole("region", { name: "Selected unit" });
  await user.visit("battle.html");
  await user.open({ "duel.json": DUEL });
  await expect(page.locator("aside")).toContainText("After round 2");
  expect((await user.view()).scale).toBeGreaterThan(18);
  await user.press("Fit");
  await user.point(at(13, 0));
  await expect(user.caption).toHaveText("13,0: unexplored");

  await user.tap(at(2, 3));
  await expect(card).toContainText(SCRIPT);
  await expect(page.locator(".reach")).toHaveAttribute("d", /M/);
  await user.point(at(4, 3));
  await expect(page.locator(".route")).toBeAttached();
  await expect(card).toContainText("Move (2 AP)");
  await user.tap(at(4, 3));

  await user.tap(at(5, 3));
  const forecast = await card.locator(".offer", { hasText: "Attack" }).innerText();
  const [, kills, left] = /Kills (\d+), leaving (\d+)/.exec(forecast) ?? [];
  await user.press(/^Attack/);
  await expect(page.getByRole("list", { name: "Log" })).toContainText(
    `${kills ?? "?"} killed, ${left ?? "?"} left`,
  );
  await expect(page.getByRole("list", { name: "Log" })).toContainText("<script>");

  await endTurn(user);
  await expect(page.locator(".status")).toHaveText("Your move Round 2 of 2");
  await user.press("End turn");
  await expect(page.getByRole("region", { name: "Outcome" })).toContainText("round limit");
  expect((await stateOf(user)).outcome?.reason).toBe("round_limit");
});

test("undoes, plans a long way, and works by keys @once", async ({ page, user }) => {
  await user.visit("battle.html");
  await user.open({ "duel.json": DUEL });
  await page.locator(".stage").focus();
  await page.keyboard.press("n");
  await user.wait();
  await user.press("Face west");
  await user.wait();
  expect((await stateOf(user)).units[0]?.facing).toBe("west");
  await page.keyboard.press("u");
  await user.wait();
  expect((await stateOf(user)).units[0]?.facing).toBe("east");

  await user.tap(at(13, 6));
  await expect(page.getByRole("region", { name: "Selected unit" })).toContainText("takes 2 turns");
  await user.press("Set out");
  await user.wait();
  await page.keyboard.press("u");
  await expect(user.alert).toContainText("No undo");
});

test("goes on after a reload, from a link and from a save", async ({ page, user, stranger }) => {
  await user.visit("battle.html");
  await user.choose("Scenario", "convoy");
  await expect(page.locator("aside")).toContainText("wins by bringing");
  await endTurn(user);
  await expect(page.locator(".status")).toContainText("Your move Round 2");
  const save = await user.downloadText("Save");
  await user.reload();
  expect(await user.downloadText("Save")).toBe(save);
  await stranger.visit(page.url());
  expect(await stranger.downloadText("Save")).toBe(save);

  await user.open({
    "bad.json": { units: [{ name: "A", type: "archr", x: 99, y: 0, player: 1 }] },
  });
  await expect(user.alert).toContainText("did you mean “archer”");
  await user.open({ "changed.json": save.replace('"seed": "1"', '"seed": "2"') });
  await expect(user.alert).toContainText("checksum");
  await user.open({ "vast.json": { ...DUEL, board_size: [512, 512] } });
  await expect(user.alert).toContainText("512×512");
  expect(await user.downloadText("Save")).toBe(save);

  await user.choose("Scenario", "siege");
  await user.open({ "battle.json": save });
  expect(await user.downloadText("Save")).toBe(save);
  expect(await user.downloadText("Replay page")).toBe(
    native("knights-tactics replay - --html -", save),
  );
});

test("answers while the computer thinks, and can stop it", async ({ page, user }) => {
  const army = (player: number) =>
    Array.from({ length: 120 }, (_, n) => ({
      name: "Foot",
      type: "warrior",
      x: 12 + 6 * player + (n % 4),
      y: n >> 2,
      player,
    }));
  await user.visit("battle.html");
  await user.open({ "host.json": { board_size: [40, 30], units: [...army(1), ...army(2)] } });
  await user.choose("Opponent", "search");
  await user.press("End turn");
  await expect(page.getByRole("status")).toContainText("Red is thinking");
  // A pointer would wait for the picture to settle, and by then Red may have moved.
  await user.button("Cancel").dispatchEvent("click");
  await expect(user.button("Let Red move")).toBeVisible();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await user.choose("Opponent", "greedy");
  await expect(page.locator(".status")).toHaveText("Your move Round 2");
});
