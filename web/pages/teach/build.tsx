import messages from "#locales/teach";
import type { PageBuild } from "../../build/page";

export default {
  place: "learn",
  // Links to /class were handed out, and open a stored set of rooms.
  documents: ["/teach", "/class"].map((route) => ({ route, messages })),
} satisfies PageBuild;
