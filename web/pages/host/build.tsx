import messages from "#locales/launcher";
import type { PageBuild } from "../../build/page";

export default {
  core: "light",
  documents: [{ route: "/host", messages }],
} satisfies PageBuild;
