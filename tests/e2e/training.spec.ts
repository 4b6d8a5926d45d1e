// Today's training, progress, a teacher's set, puzzle rush and the opening drill.
import { readFileSync } from "node:fs";
import { loadCore } from "./support/core";
import { button } from "./support/play";
import { bankFile, playWrongMove, puzzleOnBoard, solve, status } from "./support/puzzles";
import {
  expect,
  expectAccessible,
  PHONE,
  playMove,
  ready,
  square,
  test,
  visit,
} from "./support/site";

test.use(PHONE);

const link = (page, name) => page.getByRole("link", { name });

/** What the first release left in a browser, and five reviewed games, three with one mistake each. */
async function storeHistory(page) {
  const stored = JSON.parse(readFileSync("tests/fixtures/browser-1.json", "utf8"));
  const common = { rules: "american", time: Date.now() };
  const mistakes = ["28", "29", "30"].map((spare) => ({
    ...common,
    id: `american B:W13,17,${spare}:B2,9,20`,
    game: spare,
    fen: `B:W13,17,${spare}:B2,9,20`,
    played: "2-7",
    best: "2-6",
    verdict: "blunder",
    why: "unsupported",
    ply: 9,
  }));
  const games = [26, 27, 28, 29, 30].map((id) => ({
    ...common,
    id: `${id}`,
    accuracy: 100 - id,
    moves: 20,
  }));
  stored["makhos:mistakes"] = JSON.stringify({ version: 1, data: { mistakes, games } });
  // A practice level that is high enough for two mistakes, the daily puzzle and an ending.
  const puzzles = JSON.parse(stored["makhos:puzzles"]);
  puzzles.data.american.skill = 14;
  stored["makhos:puzzles"] = JSON.stringify(puzzles);
  await page.goto("/host.json");
  await page.evaluate((stored) => Object.assign(localStorage, stored) && 0, stored);
}

test("the first release's progress feeds the progress page and a whole training", async ({
  page,
}) => {
  await storeHistory(page);
  await visit(page, "/progress");
  const main = page.locator("main");
  await expect(main).toContainText("beaten is Mew, level 1");
  await expect(main).toContainText("You have solved 4 puzzles. It takes ten");
  await expect(main).toContainText("It takes ten reviewed games");
  await expect(main).toContainText("Leaving pieces to be taken3 times, in 3 of your 5");
  await expect(page.getByRole("img", { name: /70 → 74/ })).toBeVisible();
  await expect(page.locator(".positions a")).toHaveCount(3);
  await expectAccessible(page);

  await link(page, "Today’s goals").click();
  await link(page, "Start the puzzles").click();
  await playMove(page, "2-7");
  await expect(status(page)).toContainText("That is the move from your game");
  await button(page, "Try again").click();
  await playMove(page, "2-6");
  await expect(status(page)).toContainText("that is better");
  await expect(main).toContainText("This position comes back on");
  await expect(page.locator(".tools")).toBeInViewport({ ratio: 1 });
  await page.reload();
  await expect(main).toContainText("2 of 6");
  await button(page, "Hint").click();
  await expect(page.locator(".mark-hint")).toHaveCount(1);
  await page.reload();
  await expect(page.locator(".mark-hint")).toHaveCount(1);
  await playMove(page, "2-6");
  await button(page, "Next").press("Enter");

  await solve(page, await puzzleOnBoard(page));
  await button(page, "Next").press("Enter");
  await button(page, "Solution").press("Enter");
  await button(page, "Next").press("Enter");
  await expect(status(page)).toContainText("Daily puzzles");
  await button(page, "Solution").press("Enter");
  await button(page, "Next").press("Enter");

  await expect(status(page)).toContainText(/Win this ending.*in \d moves/);
  const core = await loadCore("american");
  const played = () => page.evaluate(() => history.state.ending);
  const promised = Number(/\d/.exec(await status(page).textContent()));
  for (let turn = 0; turn < promised; turn++) {
    await expect.poll(async () => (await played()).moves.length).toBe(2 * turn);
    const { start, moves } = await played();
    if (turn === 1) await page.reload();
    await playMove(
      page,
      core.call("ending_get_status", "american", start, moves.join(" "), "win").move,
      "keyboard",
    );
  }
  await expect(status(page)).toContainText("Won, against perfect defence");
  await expectAccessible(page);
  await button(page, "Next").press("Enter");
  // The hinted mistake is not among them.
  await expect(main).toContainText("2 of 6 right at the first try");
  await expect(link(page, "Start the lesson")).toHaveAttribute("href", /id=move&/);
});

test("a teacher's set opens from its link, and ticks off what is done", async ({ page }) => {
  await visit(page, "/set");
  await page.getByLabel("Title").fill("ป.5/1 <b>&");
  await page.getByText("Lessons: 0 chosen").click();
  await page.getByRole("checkbox").first().check();
  await button(page, "Add 5").click();
  await expectAccessible(page);
  const url = await page.getByLabel("The set’s link").inputValue();

  await visit(page, url);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("ป.5/1 <b>&");
  await expect(page.locator("main")).toContainText("0 of 6 done");
  await link(page, /^2\b/).click();
  const [, file, number] = /^(.*)-(\d+)$/.exec(
    new URL(url).searchParams.get("puzzles").split(",")[1],
  );
  await solve(page, bankFile("american", file)[Number(number) - 1]);
  await button(page, "Next").click();
  await expect(status(page)).toContainText("Puzzle 3 of 5");
  await page.goBack();
  await expect(page.locator("main")).toContainText("1 of 6 done");
  await expect(link(page, /^2\b.*first try/)).toBeVisible();

  await visit(page, url.replace(/-\d+&open.*/, ""));
  await expect(page.locator(".notice")).toContainText("may have been cut short");
});

test("a rush ends after three minutes or three misses, and keeps the best", async ({ page }) => {
  await page.clock.install();
  await visit(page, "/rush");
  await button(page, "Start").click();
  const { solution } = await puzzleOnBoard(page);
  for (const move of solution.filter((_, ply) => ply % 2 === 0)) await playMove(page, move);
  await expect(page.locator(".layout-header")).toContainText("1 solved");
  await page.clock.fastForward("03:00");
  await expect(page.locator("main")).toContainText("Time is up.1 solvedA new personal best!");

  await page.reload();
  await button(page, "Start").click();
  for (let miss = 0; miss < 3; miss++) {
    await expect(status(page)).toContainText(new RegExp(`You are .*Misses: ${miss}`));
    await playWrongMove(page, await puzzleOnBoard(page));
  }
  await expect(page.locator("main")).toContainText("third miss.0 solvedYour best: 1");
  await expect(link(page, "Look at miss")).toHaveCount(3);
});

test("a drill takes only the book's moves, and leads on to a game", async ({ page }) => {
  await visit(page, "/drill?side=red");
  await page.getByLabel("Opening", { exact: true }).selectOption("Bristol");
  await page.reload();
  await ready(page);
  await expect(page.locator(".opening-name")).toHaveText("Bristol");
  await playMove(page, "23-19");
  await expect(status(page)).toContainText(/book.* The book plays \d/);
  await expect(square(page, 23).locator("[data-piece]")).toHaveCount(1);

  const playOn = link(page, "Play on from here");
  do {
    await playMove(page, /plays ([\dx-]+)/.exec(await status(page).textContent())[1], "keyboard");
    await expect(status(page)).not.toContainText("The book plays");
    await playOn.or(page.locator(".board[data-movable]")).waitFor();
    if (await playOn.isVisible()) break;
    await button(page, "Hint").press("Enter");
    await expect(status(page)).toContainText("The book plays");
  } while (!(await playOn.isVisible()));
  await expect(status(page)).toContainText(/end of this line. 0 of \d+ right/);
  await expectAccessible(page);
  await expect(playOn).toHaveAttribute("href", /side=red.*moves=11-16\+\d/);
});
