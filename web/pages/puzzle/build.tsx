import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import messages from "#locales/puzzle";
import type { PageBuild } from "../../build/page";
import { Waiting } from "../../features/puzzles/waiting";
import { RULES } from "../../platform/core/types";
import { getBankPath } from "../../platform/puzzles/paths";

export default {
  place: "puzzle",
  documents: [{ route: "/puzzle", messages, Body: Waiting }],
  prepare({ dataDirectory, addFile }) {
    for (const rules of RULES) {
      const directory = join(dataDirectory, rules, "puzzles");
      for (const name of readdirSync(directory).sort()) {
        addFile(getBankPath(rules, `puzzles/${name}`), readFileSync(join(directory, name)));
      }
    }
  },
} satisfies PageBuild;
