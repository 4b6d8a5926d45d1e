import messages from "#locales/admin";
import type { PageBuild } from "../../build/page";

export default {
  core: "light",
  documents: [{ route: "/admin", messages }],
} satisfies PageBuild;
