// Studies follow a player to their other devices.
import { comment } from "./support/review";
import { button, test } from "./support/rooms";
import { expect, ready, visit } from "./support/site";
import { stored } from "./support/storage";

const listComments = async (page) =>
  ((await stored(page, "chapters")) ?? []).map(({ game }) => game.items[0].comment).sort();

test("a chapter edited offline on two devices is kept in both versions", async ({
  page,
  newPerson,
}) => {
  await visit(page, "/study");
  await button(page, "New study").click();
  await page.getByLabel("Name of a new study").fill("Traps");
  await button(page, "Create the study").click();
  await visit(page, "/me");
  await button(page, "Make my player").click();
  await button(page, "Make a recovery code").click();
  const code = await page.locator(".sign-in-code").textContent();
  await expect(page.getByText("Your progress is saved with your player.")).toBeAttached();

  const phone = await newPerson();
  await visit(phone, "/me");
  await phone.getByLabel("Code").fill(code);
  await Promise.all([phone.waitForEvent("load"), button(phone, "Sign in").click()]);
  await ready(phone);
  for (const [device, text] of [
    [page, "laptop"],
    [phone, "phone"],
  ]) {
    await visit(device, "/study");
    await button(device, /^Traps/).click();
    await device.getByRole("checkbox", { name: "Best lines" }).uncheck();
    await device.context().setOffline(true);
    await comment(device, text);
  }
  for (const device of [page, phone]) await device.context().setOffline(false);
  await expect(async () => {
    for (const device of [page, phone])
      await device.evaluate(() => dispatchEvent(new Event("online")));
    for (const device of [page, phone])
      expect(await listComments(device)).toEqual(["laptop", "phone"]);
  }).toPass();
  for (const device of [page, phone]) {
    await expect(device.locator(".study-bar")).toContainText("/2");
  }
});
