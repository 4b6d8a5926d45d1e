import messages from "#locales/online";
import type { PageBuild } from "../../build/page";

const Body = () => (
  <div class="online-page">
    <div class="online-heading">
      <h1>{messages().title}</h1>
    </div>
  </div>
);

export default {
  place: "people",
  core: "light",
  documents: [{ route: "/online", messages, Body }],
} satisfies PageBuild;
