import messages from "#locales/not-found";
import type { PageBuild } from "../../build/page";
import { NotFound } from "./not-found";

export default {
  core: "light",
  documents: [{ route: "/404", messages, Body: NotFound, standsAlone: true }],
} satisfies PageBuild;
