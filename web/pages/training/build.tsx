import messages from "#locales/training";
import type { PageBuild } from "../../build/page";

export default {
  place: "learn",
  documents: [{ route: "/training", messages }],
} satisfies PageBuild;
