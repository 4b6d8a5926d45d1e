import messages from "#locales/player";
import type { PageBuild } from "../../build/page";

const Body = () => (
  <div class="column">
    <h1 class="visually-hidden">{messages().title}</h1>
  </div>
);

export default {
  place: "people",
  core: "light",
  documents: [{ route: "/p/*", messages, Body }],
} satisfies PageBuild;
