// Measures each level against the one below, and draws the chart in docs/developers/performance.md.
// Usage: node bench/ladder.mjs FOLDER [RULES...]    The folder keeps the games, so a run resumes.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";

const LAB = process.env.MAKHOS_LAB ?? "build/release/makhos-lab";
const GAMES = process.env.GAMES ?? "400";
const FIRST_TABLE_LEVEL = 10;
const COLORS = { american: "#b3402f", thai: "#2f6f8f" };

const [directory, ...asked] = process.argv.slice(2);
if (!directory) {
  console.error("Usage: node bench/ladder.mjs FOLDER [RULES...]");
  process.exit(2);
}
mkdirSync(directory, { recursive: true });

function play(rules, level, rival) {
  const messages = ["match", `level:${level}`, rival, "--rules", rules, "--games", GAMES, "--json"];
  messages.push("--results", `${directory}/${rules}-${level}-${rival.replace(":", "-")}.txt`);
  messages.push("--concurrency", process.env.CONCURRENCY ?? "1");
  // Between levels that both have the tables, endings hold no surprise and only cost time.
  if (level > FIRST_TABLE_LEVEL) messages.push("--adjudicate", "tables", "--draw-pieces", "6");
  const result = JSON.parse(execFileSync(LAB, messages, { stdio: ["ignore", "pipe", "inherit"] }));
  const percent = (share) => (100 * share).toFixed(1);
  const [low, high] = result.scoreInterval.map(percent);
  const record = `+${result.wins} =${result.draws} -${result.losses}`;
  console.log(
    `${rules}\t${level}\t${rival}\t${percent(result.score)}% (${low}-${high})\t${record}`,
  );
  return result;
}

// Elo above level 1, step by step.
function climb(rules) {
  play(rules, 1, "random");
  play(rules, 1, "material");
  const heights = [0];
  for (let level = 2; level <= 12; level++) {
    heights.push(heights.at(-1) + play(rules, level, `level:${level - 1}`).elo);
  }
  return heights;
}

function chart(ladders) {
  const top = Math.ceil(Math.max(...Object.values(ladders).flat()) / 500) * 500;
  const x = (index) => 70 + index * 48;
  const y = (elo) => Math.round(290 - (elo / top) * 250);
  const text = (left, base, messages, more = "") =>
    `<text x="${left}" y="${base}" ${more}>${messages}</text>`;
  const parts = [
    text(16, 22, "Elo above level 1"),
    text(334, 332, "Level", 'text-anchor="middle"'),
  ];
  for (let elo = 0; elo <= top; elo += 500) {
    parts.push(
      `<path d="M58 ${y(elo)}H610" stroke="#ddd"/>`,
      text(52, y(elo) + 4, elo, 'text-anchor="end"'),
    );
  }
  for (let index = 0; index < 12; index++)
    parts.push(text(x(index), 310, index + 1, 'text-anchor="middle"'));
  for (const [row, [rules, heights]] of Object.entries(ladders).entries()) {
    const color = COLORS[rules];
    const points = heights.map((elo, index) => `${x(index)},${y(elo)}`).join(" ");
    parts.push(
      `<polyline points="${points}" fill="none" stroke="${color}" stroke-width="2"/>`,
      ...heights.map(
        (elo, index) => `<circle cx="${x(index)}" cy="${y(elo)}" r="4" fill="${color}"/>`,
      ),
      text(
        80,
        62 + row * 18,
        `${rules[0].toUpperCase()}${rules.slice(1)} rules`,
        `fill="${color}"`,
      ),
    );
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 630 345" width="630" font-family="sans-serif" font-size="13" fill="#333">
<title>Strength of the twelve levels</title>
<rect width="630" height="345" fill="#fff"/>
${parts.join("\n")}
</svg>
`;
}

const ruleSets = asked.length ? asked : Object.keys(COLORS);
writeFileSync(
  `${directory}/ladder.svg`,
  chart(Object.fromEntries(ruleSets.map((rules) => [rules, climb(rules)]))),
);
