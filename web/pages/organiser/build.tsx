import messages from "#locales/organiser";
import type { PageBuild } from "../../build/page";
import { Guide } from "./guide";

export default {
  place: "people",
  core: "light",
  documents: [{ route: "/tournament/guide", messages, Body: Guide, standsAlone: true }],
} satisfies PageBuild;
