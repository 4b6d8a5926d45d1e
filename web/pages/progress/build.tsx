import messages from "#locales/progress";
import type { PageBuild } from "../../build/page";

export default {
  place: "learn",
  documents: [{ route: "/progress", messages }],
} satisfies PageBuild;
