import messages from "#locales/guide";
import type { PageBuild } from "../../build/page";
import { Guide } from "./guide";
import { ARTICLE_PATHS } from "./parts";

export default {
  place: "learn",
  documents: [
    {
      route: ARTICLE_PATHS.american,
      messages: () => messages().american,
      Body: () => <Guide rules="american" />,
      standsAlone: true,
    },
    {
      route: ARTICLE_PATHS.thai,
      messages: () => messages().thai,
      Body: () => <Guide rules="thai" />,
      standsAlone: true,
    },
  ],
} satisfies PageBuild;
