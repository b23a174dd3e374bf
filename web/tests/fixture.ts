import { type Page, test as base, expect } from "@playwright/test";
import { resolve } from "node:path";

/** Every test also fails on an uncaught error, a refusal by the content policy, or a request to another host. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(baseURL!) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };

export const sample = (name: string) => resolve(import.meta.dirname, "../../docs/samples", name);
export const card = (page: Page, name: string | RegExp) => page.getByRole("region", { name });
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
/** The cell or square whose name is `place`. */
export const cell = (page: Page, place: string) => page.locator(`[role=gridcell][aria-label^="${place}:"]`);
export const shows = (page: Page, place: string, what: string) =>
  expect(cell(page, place)).toHaveAccessibleName(`${place}: ${what}`);

export async function enter(page: Page, label: string, value: string) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Enter");
}

export async function drop(page: Page, bytes: Uint8Array) {
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "dropped"));
    return transfer;
  }, Array.from(bytes));
  await page.dispatchEvent("main", "drop", { dataTransfer });
}
