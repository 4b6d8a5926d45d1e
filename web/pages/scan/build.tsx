import { readFileSync } from "node:fs";
import { join } from "node:path";
import messages from "#locales/scan";
import type { PageBuild } from "../../build/page";

export default {
  place: "study",
  documents: [{ route: "/scan", messages }],
  prepare: ({ dataDirectory, addHashed }) =>
    addHashed("scan.bin", readFileSync(join(dataDirectory, "scan.bin"))),
} satisfies PageBuild;
