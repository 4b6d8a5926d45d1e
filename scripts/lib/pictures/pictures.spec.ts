// Takes the READMEs' screenshots, and draws the app's icons and the link preview from web/ui/art/.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { movesOf } from "../../../tests/e2e/support/play";
import { square, test, visit } from "../../../tests/e2e/support/site";

const OPENING =
  "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24 8-11 26-23 9-14 31-26 6-9 13x6 2x9 26-22";

test.use({ viewport: { width: 1120, height: 700 } });

async function showGame(page, language: string) {
  const game = {
    id: "picture",
    mode: "computer",
    rules: "american",
    start: "B:W21-32:B1-12",
    moves: OPENING.split(" "),
    side: "black",
    level: 5,
    result: null,
    reason: null,
    time: 0,
  };
  await page.addInitScript(
    (text) => localStorage.setItem("makhos:play", text),
    JSON.stringify({ version: 1, data: [game] }),
  );
  await visit(page, `/?lang=${language}`);
  await movesOf(page).first().waitFor();
}

for (const language of ["en", "th"]) {
  test(`play-${language}.png`, async ({ page }) => {
    await showGame(page, language);
    await square(page, 1).click();
    await page.screenshot({ path: `docs/images/play-${language}.png` });
  });
}

test("card.png", async ({ page }) => {
  await page.setViewportSize({ width: 800, height: 420 });
  await showGame(page, "th");
  await page.evaluate(() => {
    const card = document.createElement("div");
    card.innerHTML = "<div></div><h1>หมากฮอส<br><small>Makhos</small></h1>";
    card.firstChild.append(document.querySelector(".board").cloneNode(true));
    for (const marked of card.querySelectorAll(".square")) marked.className = "square";
    card.style = "display:grid;grid-template:420px/360px 1fr;align-items:center;padding:0 30px";
    card.lastChild.style = "font-size:68px;line-height:1.3;text-align:center";
    card.querySelector("small").style = "font-size:40px;font-weight:400;color:var(--muted)";
    card.querySelector(".board").style = "--frame-width:12px";
    document.body.replaceChildren(card);
  });
  await page.screenshot({ path: "web/public/card.png" });
});

// src/teaching/diagram/diagram.c knows this layout.
test("tiles.png", async ({ page }) => {
  await page.setViewportSize({ width: 600, height: 760 });
  await showGame(page, "en");
  await page.evaluate(() => {
    const add = (parent, className, style) =>
      parent.appendChild(Object.assign(document.createElement("div"), { className, style }));
    document.body.replaceChildren();
    const board = add(document.body, "board", "--frame-width:12px;border-radius:0;box-shadow:none");
    const squares = add(board, "board-squares", "");
    for (let count = 0; count < 32; count++) add(squares, "square", "");
    for (const kind of ["square", "square last"]) {
      const row = add(document.body, "", "display:flex");
      for (const piece of ["", "black-man", "black-king", "red-man", "red-king"]) {
        const tile = add(row, kind, "width:72px;height:72px;background-position:0 0");
        if (piece) add(tile, `piece ${piece}`, "");
      }
    }
    const labels = add(document.body, "", "display:flex;font-size:12px;line-height:15px");
    for (let number = 1; number <= 32; number++) {
      const style = "width:18px;background:#52361f;color:#fff6e3;text-align:center";
      add(labels, "", style).textContent = String(number);
    }
  });
  // A GIF keeps one of its 256 colors for what has not changed.
  const flags = ["--force", "--nofs", "--strip", "--speed=1", "--output=web/ui/art/tiles.png"];
  execFileSync("pngquant", [...flags, "255", "-"], { input: await page.screenshot() });
});

test("icons", async ({ page }) => {
  // The piece stays inside the circle that a launcher may cut out.
  await page.setContent(`<body style="margin:0;padding:12vw;background:#ecd5a8;line-height:0">
    ${readFileSync("web/ui/art/icon.svg", "utf8")}`);
  for (const size of [192, 512]) {
    await page.setViewportSize({ width: size, height: size });
    await page.screenshot({ path: `web/public/icon-${size}.png` });
  }
});
