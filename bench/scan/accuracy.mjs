// The share of images that `makhos scan` reads wholly right, by style, and its time.
// Usage: node bench/scan/accuracy.mjs DIRECTORY [--verbose]
// DIRECTORY/expected.tsv has a row for each image: STYLE.N.png, the side at the bottom, the FEN.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const makhos = process.env.MAKHOS ?? "build/release/makhos";
const [directory, verbose] = process.argv.slice(2);

function listPieces(fen) {
  const sides = fen.split(":").slice(1);
  return sides.flatMap((side) =>
    side
      .slice(1)
      .split(",")
      .filter(Boolean)
      .map((piece) => side[0] + piece),
  );
}

const totals = new Map();
const times = [];
for (const row of readFileSync(join(directory, "expected.tsv"), "utf8").trim().split("\n")) {
  const [file, bottom, fen] = row.split("\t");
  const started = performance.now();
  const flags = ["scan", "--json", "--bottom", bottom, join(directory, file)];
  const { status, stdout, stderr } = spawnSync(makhos, flags, { encoding: "utf8" });
  times.push(performance.now() - started);
  const result = status === 0 ? JSON.parse(stdout) : { fen: "", uncertain: [] };
  const [expected, found] = [listPieces(fen), listPieces(result.fen)];
  const wrong = [...expected, ...found].filter(
    (each) => expected.includes(each) !== found.includes(each),
  );
  const isFlagged = wrong.every((piece) => result.uncertain.includes(Number(/\d+/.exec(piece))));
  if (verbose && wrong.length)
    console.error(file, stderr.trim() || `${wrong} / ${result.uncertain}`);
  for (const style of [file.split(".")[0], "~all"]) {
    const [count = 0, right = 0, flagged = 0] = totals.get(style) ?? [];
    totals.set(style, [
      count + 1,
      right + !wrong.length,
      flagged + (wrong.length > 0 && isFlagged),
    ]);
  }
}
console.log("style\timages\twholly right\twrong only where marked uncertain");
for (const [style, counts] of [...totals].sort())
  console.log([style.replace("~", ""), ...counts].join("\t"));
times.sort((one, other) => one - other);
console.log(
  `median ${times[times.length >> 1].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`,
);
