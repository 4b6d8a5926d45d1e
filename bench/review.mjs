// How often `makhos review` finds where the loser went wrong, and how often it blames a drawn game.
// Usage: node bench/review.mjs FILE [DECISIVE_GAMES] [DRAWS] [SEED] [EFFORT]
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";

const [file, decisive = 100, draws = 50, seed = 1, effort = "quick"] = process.argv.slice(2);
const makhos = (commandArguments, input) =>
  execFileSync(process.env.MAKHOS ?? "build/release/makhos", commandArguments, {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 30,
    stdio: ["pipe", "pipe", "ignore"],
  });

const games = makhos(["pdn", file])
  .split(/^(?=\[Event )/m)
  .map((pdn, index) => ({
    pdn,
    loser: { "1-0": "Red", "0-1": "Black" }[/\[Result "(.*)"/.exec(pdn)?.[1]],
    drawn: pdn.includes('[Result "1/2-1/2"'),
    sortKey: createHash("sha256").update(`${seed} ${index}`).digest("hex"),
  }))
  .sort((first, second) => (first.sortKey < second.sortKey ? -1 : 1));

function printCounts(title, sample, patterns) {
  const texts = sample.map(({ pdn }) => makhos(["review", "--effort", effort, "-"], pdn));
  for (const [label, pattern] of Object.entries(patterns)) {
    const hits = texts.filter((text, index) => new RegExp(pattern(sample[index])).test(text));
    console.log(`${hits.length} of ${sample.length} ${title} ${label}`);
  }
}

printCounts("decisive games", games.filter(({ loser }) => loser).slice(0, decisive), {
  "have the loser's losing move marked": ({ loser }) => `${loser} played .*the losing move`,
  "were lost in a position that holds": () => "could still hold",
});
printCounts("draws", games.filter(({ drawn }) => drawn).slice(0, draws), {
  "have a mistake or a blunder": () => "% +(mistake|blunder)",
});
