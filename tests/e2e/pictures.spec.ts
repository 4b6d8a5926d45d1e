import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, expectAccessible, pieces, test, visit } from "./support/site";

test("a teacher prints six puzzles a page, and the answers", async ({ page }) => {
  await visit(page, "/worksheet?rules=thai&theme=trap&tier=easy&pages=2");
  const exercises = page.locator(".exercise");
  const names = () => exercises.evaluateAll((all) => all.map(({ dataset }) => dataset.puzzle));
  await expect(page.getByRole("img", { name: /QR code/ })).toHaveCount(12);
  await expect(page.locator(".answers li")).toHaveCount(12);
  await expectAccessible(page);
  const first = await names();
  expect(new Set(first.filter((name) => name.startsWith("trap-easy-"))).size).toBe(12);
  for (const format of ["A4", "Letter"]) {
    expect((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(
      3,
    );
  }

  await page.getByRole("button", { name: "Other puzzles" }).click();
  await page.getByRole("heading", { name: "Answers to set 2" }).waitFor();
  const second = await names();
  expect(second.filter((name) => first.includes(name))).toEqual([]);
  await page.reload();
  await expect.poll(names).toEqual(second);

  const printed = await exercises
    .first()
    .locator("[data-piece]")
    .evaluateAll((all) =>
      all.map((each) => [each.parentElement.dataset.square, each.dataset.piece]),
    );
  await visit(page, `/puzzle?rules=thai&puzzle=${second[0]}`);
  await expect.poll(() => pieces(page)).toEqual(Object.fromEntries(printed));
});

// The browser's own decoder gives each frame's pixels. Counts the values that differ, by frame.
function differences(page, type, files) {
  return page.evaluate(
    async ([type, files]) => {
      const frames = async (file) => {
        const data = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
        const decoder = new ImageDecoder({ type, data });
        await Promise.all([decoder.tracks.ready, decoder.completed]);
        const context = new OffscreenCanvas(600, 600).getContext("2d");
        const all = [];
        for (
          let frameIndex = 0;
          frameIndex < decoder.tracks.selectedTrack.frameCount;
          frameIndex++
        ) {
          const { image } = await decoder.decode({ frameIndex });
          context.drawImage(image, 0, 0);
          image.close();
          all.push(context.getImageData(0, 0, 600, 600).data);
        }
        return all;
      };
      const [ours, theirs] = await Promise.all(files.map(frames));
      return ours.map(
        (pixels, frame) =>
          pixels.filter((value, at) => Math.abs(value - theirs[frame][at]) > 12).length,
      );
    },
    [type, files.map((file) => file.toString("base64"))],
  );
}

test("the page's pictures are those of makhos diagram", async ({ page }) => {
  const moves = "11-15 22-18 15x22";
  await visit(page, `/study?rules=american&moves=${moves}&ply=3`);
  await page.getByRole("button", { name: "Share" }).click();
  const both = async (format) => {
    await page.getByRole("button", { name: format.toUpperCase() }).click();
    const saving = page.waitForEvent("download");
    await page.locator(`a[download$="${format}"]`).click();
    const flags = ["--format", format, "--numbers", "on", "--moves", moves];
    const program = process.env.MAKHOS ?? "build/release/makhos";
    return [
      readFileSync(await (await saving).path()),
      execFileSync(program, ["diagram", ...flags]),
    ];
  };
  const [drawn, printed] = await both("svg");
  expect(drawn.toString()).toBe(printed.toString());
  expect(await differences(page, "image/png", await both("png"))).toEqual([0]);
  expect(await differences(page, "image/gif", await both("gif"))).toEqual([0, 0, 0, 0]);
  await expectAccessible(page);
});
