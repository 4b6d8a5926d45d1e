import messages from "#locales/today";
import type { PageBuild } from "../../build/page";

export default {
  place: "play",
  documents: [{ route: "/today", messages }],
} satisfies PageBuild;
