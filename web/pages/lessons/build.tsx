import messages from "#locales/lessons";
import type { PageBuild } from "../../build/page";
import { LearnTabs } from "../../features/lessons/learn-tabs";

// The URL may name a lesson, so the list waits for the script.
const Body = () => (
  <div class="column stack">
    <LearnTabs current="lessons" />
    <h1>{messages().heading}</h1>
  </div>
);

export default {
  place: "learn",
  documents: [{ route: "/learn/lessons", messages, Body }],
} satisfies PageBuild;
