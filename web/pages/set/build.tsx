import messages from "#locales/set";
import type { PageBuild } from "../../build/page";

export default {
  place: "learn",
  documents: [{ route: "/set", messages }],
} satisfies PageBuild;
