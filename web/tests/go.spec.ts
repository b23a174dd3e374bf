import { button, card, cell, drop, enter, expect, shows, test } from "./fixture";

test("a board is counted as it is painted, with its occupancy and random positions", async ({ page }) => {
  await page.goto("#go");
  const count = card(page, "Legal positions").getByRole("status");
  await expect(count).toHaveText(/^\d{37}$/);
  await enter(page, "Width", "2");
  await enter(page, "Height", "2");
  // Tromp's count. One stone is in 16 of these positions, by enumeration.
  await expect(count).toHaveText("57");
  await card(page, "The free points").getByRole("radio", { name: "Black" }).check();
  await shows(page, "(0,0)", "28%");
  await cell(page, "(0,0)").click();
  await expect(count).toHaveText("16");
  await button(page, "A random legal position").click();
  await expect(page.locator(".go .free")).toHaveCount(0);
  await expect(page.locator(".go .empty").first()).toBeVisible();
  const drawn = await page.getByRole("grid").ariaSnapshot();
  await page.reload();
  await expect.poll(() => page.getByRole("grid").ariaSnapshot()).toBe(drawn);
});

test("an SGF file shows its stones without a liberty", async ({ page }) => {
  await page.goto("#go");
  await shows(page, "(4,4)", "Black");
  await drop(page, Buffer.from("(;GM[1]SZ[3]AB[aa]AW[ab][ba])"));
  await shows(page, "(0,0)", "Black, no liberty");
  await expect(card(page, "Legal positions").getByRole("status")).toHaveText("0");
  await page.getByLabel("Paste a diagram or SGF").fill("(;GM[1]SZ[3])(;GM[1]SZ[2]AB[aa])");
  await page.locator("details").evaluate((details: HTMLDetailsElement) => (details.open = true));
  await enter(page, "Game", "2");
  await shows(page, "(0,0)", "Black");
  await expect(card(page, "Legal positions")).toContainText("this position is legal");
});

test("a board that is too large to count is refused, and still has random positions", async ({ page }) => {
  await page.goto("#go");
  await shows(page, "(4,4)", "Black");
  await enter(page, "Width", "19");
  await enter(page, "Height", "19");
  await expect(card(page, "Legal positions").getByRole("alert")).toContainText("memory");
  await button(page, "A random legal position").click();
  await expect(page.locator(".go .free")).toHaveCount(0);
});
