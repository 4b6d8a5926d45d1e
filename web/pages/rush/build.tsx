import messages from "#locales/rush";
import type { PageBuild } from "../../build/page";

export default {
  place: "puzzle",
  documents: [{ route: "/rush", messages }],
} satisfies PageBuild;
