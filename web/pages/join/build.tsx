import messages from "#locales/membership";
import type { PageBuild } from "../../build/page";

export default {
  core: "light",
  documents: [{ route: "/join", messages }],
} satisfies PageBuild;
