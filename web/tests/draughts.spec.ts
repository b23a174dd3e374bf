import { readFileSync } from "node:fs";
import { button, card, cell, choose, drop, enter, expect, sample, shows, test } from "./fixture";

test("the engine answers moves by click, drag and keyboard, which can be taken back", async ({ page }) => {
  await page.goto("#draughts");
  const moves = page.locator(".moves button");
  await shows(page, "32", "white man, can move");
  await cell(page, "32").click();
  await cell(page, "28").click();
  await expect(moves).toHaveCount(2);
  await page.reload();
  await expect(moves.first()).toHaveText("32-28");
  await button(page, "Take back").click();
  await shows(page, "31", "white man, can move");
  await cell(page, "31").dragTo(cell(page, "26"));
  await expect(moves).toHaveText(["31-26", /-/]);
  await button(page, "New game").click();
  await shows(page, "31", "white man, can move");
  await cell(page, "35").focus();
  for (const key of ["Enter", "ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(moves).toHaveText(["35-30", /-/]);
  const download = page.waitForEvent("download");
  await button(page, "Save the moves as PDN").click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("1. 35-30");
});

test("every variant can be played", async ({ page }) => {
  await page.goto("#draughts?skill=1");
  const variants = page.getByLabel("Variant");
  await expect(variants.locator("option")).toHaveCount(17);
  for (let index = 0; index < 17; index++) {
    await variants.selectOption({ index });
    await page.locator(".movable").first().click();
    await page.locator(".target").first().click();
    await expect(page.locator(".moves button").nth(1)).toBeVisible();
  }
});

test("the user chooses between captures with the same ends", async ({ page }) => {
  await page.goto("#draughts?mode=analyse&variant=english&fen=W:W31:B26,27,18,19");
  await shows(page, "31", "white man, can move");
  await cell(page, "31").click();
  await cell(page, "15").click();
  await page.getByRole("group", { name: "Which capture?" }).getByText("takes 19, 27").click();
  await shows(page, "27", "empty");
  await expect(cell(page, "26")).toHaveAccessibleName(/black man/);
});

test("a PDN file is stepped through with the best lines, and its bad game is named", async ({ page }) => {
  await page.goto("#draughts");
  await page.getByLabel("Open PDN").setInputFiles(sample("club.pdn"));
  await expect(page.locator(".lines button")).toHaveCount(3);
  await button(page, "19-23").click();
  await expect(page.locator(".lines button")).toHaveText([/28x19 1[34]x2[34]/]);
  await page.reload();
  await page.getByLabel("Game", { exact: true }).selectOption("2");
  await button(page, "Last").click();
  await expect(cell(page, "e5")).toHaveAccessibleName(/black man/);
  await page.getByLabel("Game", { exact: true }).selectOption("3");
  await expect(card(page, "Your games").getByRole("alert")).toContainText("19-25");
  await expect(page.locator(".moves button")).toHaveText(["32-28"]);
});

test("a game is pasted on the page or into a field, and the arrow keys step through it", async ({ page }) => {
  const moves = page.locator(".moves button");
  await page.goto("#draughts");
  await shows(page, "32", "white man, can move");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "1. 33-28 18-23 *");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(moves).toHaveText(["33-28", "18-23"]);
  await page.keyboard.press("ArrowRight");
  await shows(page, "28", "white man");
  await page.getByText("Paste a game").click();
  await page.getByLabel("PDN text").fill('[GameType "21"] 1. 11-15 *');
  await button(page, "Show the game").click();
  await expect(moves).toHaveText(["11-15"]);
  await expect(page.locator(".caption")).toContainText("English, 8x8");
});

test("whoever takes the side that opens gets the first move, and is told of a capture", async ({ page }) => {
  await page.goto("#draughts?variant=english");
  await expect(page.locator(".moves button")).toHaveCount(1);
  await expect(page.locator(".verdict")).toHaveText("Your move");
  await choose(page, "I play Black");
  await shows(page, "11", "black man, can move");
  await expect(page.locator(".moves")).toHaveCount(0);
  await page.goto("#draughts?moves=32-28+20-25+28-23+19x28");
  await expect(page.locator(".verdict")).toHaveText("You must capture");
});

test("a game that was replaced can be brought back", async ({ page }) => {
  const moves = page.locator(".moves button");
  await page.goto("#draughts?moves=32-28+19-23");
  await page.getByLabel("Variant").selectOption("english");
  await button(page, "Undo").click();
  await expect(moves).toHaveText(["32-28", "19-23"]);
  await drop(page, Buffer.from("1. 33-28 18-23 *"));
  await expect(moves).toHaveText(["33-28", "18-23"]);
  await shows(page, "31", "white man, can move");
  await cell(page, "31").click();
  await cell(page, "26").click();
  await expect(moves).toHaveText(["31-26"]);
  await button(page, "Back to the file’s game").click();
  await expect(moves).toHaveText(["33-28", "18-23"]);
});

test("the user names the variant of a file that does not", async ({ page }) => {
  await page.goto("#draughts");
  await shows(page, "32", "white man, can move");
  await drop(page, Buffer.from("1. c3-d4 f6-g5 *"));
  await card(page, "Your games").getByText("How to read it").waitFor();
  await card(page, "Your games")
    .locator("details")
    .first()
    .evaluate((details: HTMLDetailsElement) => (details.open = true));
  await page.getByLabel("Variant").selectOption("brazilian");
  await expect(page).toHaveURL(/variant=brazilian/);
  await expect(page.locator(".moves button")).toHaveCount(2);
});

test("a player's name stays text", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await page.goto("#draughts");
  await shows(page, "32", "white man, can move");
  await drop(page, Buffer.from(`[White "${name}"]\n1. 32-28 *`));
  await page.getByText("Tags").click();
  await expect(card(page, "Your games").getByRole("definition")).toHaveText(name);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("a position that is set up gets its endgame value", async ({ page }) => {
  await page.goto("#draughts?mode=setup&variant=english");
  await shows(page, "1", "black man");
  await button(page, "Solve this ending").click();
  await expect(page.getByRole("alert")).toContainText("Too many pieces");
  await button(page, "Clear").click();
  await cell(page, "1").click();
  await expect(page.getByRole("alert")).toContainText("1");
  await choose(page, "White king");
  await cell(page, "14").click();
  await cell(page, "15").click();
  await choose(page, "Black king");
  await cell(page, "32").click();
  await expect(page.getByLabel("FEN")).toHaveValue("B:WK14,K15:BK32");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await button(page, "Solve this ending").click();
  await expect(card(page, "Endgame value")).toContainText("Black to move: loss");
  await button(page, "Step through the line").click();
  await button(page, "Last").click();
  await expect(card(page, "Best lines")).toContainText("White has won");
});

test("a long perft shows progress and can be stopped, and the next one is right", async ({ page }) => {
  await page.goto("#draughts?mode=setup&depth=20");
  await button(page, "Count move sequences").click();
  await expect(card(page, "Perft").getByRole("progressbar")).toBeVisible();
  await card(page, "Perft").getByRole("button", { name: "Stop" }).click();
  await expect(card(page, "Perft")).toContainText("Stopped");
  await page.getByLabel("Depth").fill("7");
  await button(page, "Count move sequences").click();
  // The published count.
  await expect(card(page, "Perft").getByRole("status")).toHaveText("1049442");
  await page.getByLabel("FEN").fill("W:W51:B1");
  await expect(card(page, "Position").getByRole("alert")).toContainText("51");
  await enter(page, "Size", "12x12");
  await shows(page, "72", "white man");
});
