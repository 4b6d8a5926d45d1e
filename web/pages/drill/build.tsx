import messages from "#locales/drill";
import type { PageBuild } from "../../build/page";

export default {
  place: "learn",
  documents: [{ route: "/drill", messages }],
} satisfies PageBuild;
