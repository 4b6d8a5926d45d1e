import messages from "#locales/room";
import type { PageBuild } from "../../build/page";

const Body = () => (
  <div class="column">
    <h1 class="visually-hidden">{messages().cardTitle}</h1>
    <p class="muted">{messages().opening}</p>
  </div>
);

export default {
  place: "people",
  core: "light",
  documents: [
    {
      route: "/r/*",
      messages: () => ({ title: messages().cardTitle, description: messages().cardText }),
      Body,
    },
  ],
} satisfies PageBuild;
