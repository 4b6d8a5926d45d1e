// The site's WebAssembly and move entry, with no browser.
import { execFileSync } from "node:child_process";
import { expect, test } from "@playwright/test";
import { stepTo } from "../../web/ui/board/entry";
import { loadCore } from "./support/core";
import { MAKHOS } from "./support/servers";

const SQUARES = Array.from({ length: 32 }, (_, index) => index + 1);

for (const rules of ["american", "thai"]) {
  test(`${rules}: both WebAssembly builds search the nodes that the native one does`, async () => {
    const { nodes } = JSON.parse(execFileSync(MAKHOS, ["bench", "--json", "--rules", rules]));
    for (const module of ["makhos-simd", "makhos"]) {
      expect((await loadCore(rules, module)).call("bench", rules), module).toBe(nodes);
    }
  });

  test(`${rules}: each legal move can be entered, and each other tap has a reason`, async () => {
    const core = await loadCore(rules);
    const errors = [];
    const check = (fen, legal, route) => {
      const entered = [];
      for (const square of SQUARES) {
        const step = stepTo(legal, route, square);
        if (step.kind === "move") entered.push(step.move.move);
        if (step.kind === "route" && step.route.length)
          entered.push(...check(fen, legal, step.route));
        if (step.kind === "rejected" && !core.call("explain_route", rules, fen, ...step.attempt)) {
          errors.push(`${fen}: no reason against ${step.attempt}`);
        }
      }
      return entered;
    };
    for (let seed = 1; seed <= 3; seed++) {
      const moves = [];
      for (let state = core.replay(moves); !state.result; state = core.replay(moves)) {
        const legal = core.call("legal_moves", rules, state.fen);
        const entered = new Set(check(state.fen, legal, []));
        if (entered.size !== legal.length) errors.push(`${state.fen}: only ${[...entered]}`);
        moves.push(core.levelMove(moves, 1, seed));
      }
    }
    expect(errors).toEqual([]);
  });
}

test("bad input is refused with its cause, and the core goes on", async () => {
  const core = await loadCore("american");
  expect(() => core.call("legal_moves", "american", "B:W5:B5")).toThrow("5");
  expect(() => core.call("legal_moves", "russian", "B:W5:B6")).toThrow("unknown rules");
  expect(() => core.replay(["11-15", "22-18", "9-13"])).toThrow("15x22");
  expect(() => core.replay(["1".repeat(99)])).toThrow("errors.noSquare");
  expect(() => core.levelMove([], 13)).toThrow("no such level");
  expect(() => core.call("load_data", "american", "endgames-4", "not a table")).toThrow();
  expect(core.replay(["11-15"]).turn).toBe("red");
});
