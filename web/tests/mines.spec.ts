import { readFileSync } from "node:fs";
import { button, card, cell, choose, drop, enter, expect, sample, shows, test } from "./fixture";

const POSITION = "Paste or type a position";

test("the first screen has odds and a proof, whose numbers light up", async ({ page }) => {
  await page.goto("");
  await expect(card(page, "The next move")).toContainText("so (12,6) is safe");
  await expect(page.locator(".evidence")).toHaveText(["1", "1"]);
  await cell(page, "(1,0)").click();
  await expect(card(page, "The next move")).toContainText("(1,0) is a mine");
});

test("the odds follow pasting, painting and typing, and outlast a reload", async ({ page }) => {
  await page.goto("");
  await page.getByLabel(POSITION).fill("3x2x1\r\n1 H H\r\nH H H");
  await shows(page, "(1,0)", "33% chance of a mine");
  await choose(page, "1");
  await cell(page, "(0,1)").click();
  await shows(page, "(1,0)", "50% chance of a mine");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("1");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("f");
  await shows(page, "(1,0)", "flag, mine");
  await page.reload();
  await shows(page, "(1,0)", "flag, mine");
  await enter(page, "Width", "4");
  await shows(page, "(3,1)", "safe");
});

test("a link shows its position to someone else", async ({ page, browser }) => {
  await page.goto("");
  await page.getByLabel(POSITION).fill("2x2x1\n11\nHH");
  await expect(page).toHaveURL(/2x2x1/);
  const other = await browser.newPage();
  await other.goto(page.url());
  await shows(other, "(0,1)", "50% chance of a mine");
  await other.close();
});

test("a position with no safe cell gets advice, and one with no total its certain cells", async ({ page }) => {
  await page.goto("");
  await page.getByLabel("Open a file").setInputFiles(sample("corner.mine"));
  await shows(page, "(4,2)", "90% chance of a mine");
  await expect(page.locator(".advised")).toHaveCount(1);
  await page.getByLabel(POSITION).fill("HHHHH\nHH0HH\nHHHHH");
  await shows(page, "(1,1)", "safe");
  await shows(page, "(0,1)", "covered");
});

test("a paste in the user's own symbols is read once they are named, as a whole board or as part of one", async ({
  page,
}) => {
  await page.goto("");
  await page.getByLabel(POSITION).fill("§§§\n121");
  await expect(card(page, "Position").getByRole("alert")).toContainText("“Symbols”");
  await enter(page, "Symbols", "§=covered");
  await shows(page, "(0,0)", "covered");
  await choose(page, "A whole board");
  await shows(page, "(0,0)", "mine");
  await button(page, "Clear").click();
  await shows(page, "(1,1)", "covered");
  await page.keyboard.press("Control+z");
  await expect(page.getByLabel(POSITION)).toHaveValue("§§§\n121");
});

test("bad input gets the library's message, and stays in its field", async ({ page }) => {
  await page.goto("");
  await page.getByLabel(POSITION).fill("3x2x1\n1HH\nHZH");
  await expect(card(page, "Position").getByRole("alert")).toContainText("Line 3");
  await page.reload();
  await expect(page.getByLabel(POSITION)).toHaveValue("3x2x1\n1HH\nHZH");
  await page.getByLabel(POSITION).fill("3x2x1\n3HH\nHHH");
  await expect(card(page, "The next move").getByRole("alert")).toContainText("a total of 3 to 5 mines");
  await drop(page, readFileSync(sample("game.evf")).subarray(0, 60));
  await expect(page.locator(".heading").getByRole("alert")).toContainText("EVF");
});

test("a dropped replay is reviewed click by click, also after a reload", async ({ page }) => {
  await page.goto("");
  await shows(page, "(12,6)", "safe");
  await drop(page, readFileSync(sample("game.evf")));
  await expect(card(page, /Click 1 of/)).toContainText("The first click");
  await button(page, "Next").click();
  await page.reload();
  await expect(card(page, /Click 2 of/)).toBeVisible();
  await card(page, "The game").getByRole("button").first().click();
  await expect(card(page, /Click \d+ of/)).toContainText("with a risk of");
  await expect(page.locator(".chosen")).toHaveAccessibleName(/chance of a mine/);
});

test("hints alone win a game", async ({ page }) => {
  await page.goto("#mines?mode=play&size=beginner&difficulty=pair&seed=3");
  const verdict = page.locator(".verdict");
  await expect(verdict).toHaveText("10 mines left");
  while ((await verdict.textContent()) !== "Cleared!") {
    await button(page, "Hint").click();
    await expect(page.locator(".steps")).toContainText("safe");
    await page.locator(".chosen.safe").click();
    await expect(page.locator(".chosen")).toHaveCount(0);
  }
  await button(page, "Take back").click();
  await page.locator(".covered").first().click({ button: "right" });
  await expect(verdict).toHaveText("9 mines left");
});

test("a lost game shows its mines", async ({ page }) => {
  await page.goto("#mines?mode=play&size=beginner&difficulty=pair&seed=3");
  await expect(page.locator(".verdict")).toHaveText("10 mines left");
  while ((await page.locator(".verdict").textContent()) !== "That was a mine") {
    const covered = await page.locator(".board .covered").count();
    await page.locator(".board .covered").first().click();
    await expect(page.locator(".board .covered")).not.toHaveCount(covered);
  }
  await expect(page.locator(".board .mine")).toHaveCount(10);
  await button(page, "Take back").click();
  await expect(page.locator(".board .mine")).toHaveCount(0);
});
