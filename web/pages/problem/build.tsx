import messages from "#locales/problem";
import type { PageBuild } from "../../build/page";

export default {
  place: "study",
  documents: [
    { route: "/problem", messages: () => messages().compose },
    { route: "/problem/*", messages },
  ],
} satisfies PageBuild;
