import messages from "#locales/worksheet";
import type { PageBuild } from "../../build/page";

const Body = () => (
  <div class="column worksheet">
    <h1>{messages().heading}</h1>
  </div>
);

export default {
  place: "puzzle",
  documents: [{ route: "/worksheet", messages, Body }],
} satisfies PageBuild;
