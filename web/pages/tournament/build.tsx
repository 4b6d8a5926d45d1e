import messages from "#locales/tournament";
import type { PageBuild } from "../../build/page";

export default {
  place: "people",
  core: "light",
  documents: ["/tournament", "/t/*"].map((route) => ({ route, messages })),
} satisfies PageBuild;
