import messages from "#locales/homework";
import type { PageBuild } from "../../build/page";

export default {
  place: "learn",
  documents: ["/c", "/c/*"].map((route) => ({ route, messages })),
} satisfies PageBuild;
