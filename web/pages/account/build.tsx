import messages from "#locales/account";
import type { PageBuild } from "../../build/page";

const Body = () => (
  <div class="column">
    <h1 class="visually-hidden">{messages().title}</h1>
  </div>
);

export default {
  core: "light",
  documents: [{ route: "/me", messages, Body }],
} satisfies PageBuild;
