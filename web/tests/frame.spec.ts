import { button, expect, shows, test } from "./fixture";

const VIEWS = [
  "mines",
  "mines?mode=play&size=expert",
  "draughts",
  "draughts?mode=analyse",
  "draughts?mode=setup",
  "go",
];

test("no view is wider than a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const view of VIEWS) {
    await page.goto(`#${view}`);
    await expect(page.getByRole("grid")).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(360);
  }
});

test("the theme follows the system until it is switched", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(21, 24, 27)");
  await button(page, "Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(246, 242, 234)");
});

test("each game keeps its position while another is in view", async ({ page }) => {
  await page.goto("#draughts?mode=analyse&moves=32-28");
  await page.getByRole("link", { name: "Go" }).click();
  await shows(page, "(4,4)", "Black");
  await page.reload();
  await page.getByRole("link", { name: "Draughts" }).click();
  await shows(page, "28", "white man");
});

test("a damaged link gets a message", async ({ page }) => {
  for (const query of ["draughts?variant=chess", "draughts?moves=1-50", "mines?mode=play&seed=x", "go?board=%3Cb%3E"]) {
    await page.goto(`#${query}`);
    await expect(page.getByRole("alert"), query).toBeVisible();
  }
});
