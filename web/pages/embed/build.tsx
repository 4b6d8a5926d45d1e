import messages from "#locales/embed";
import type { PageBuild } from "../../build/page";

const Body = () => <h1 class="visually-hidden">{messages().title}</h1>;

export default {
  framed: true,
  documents: [{ route: "/embed", messages, Body }],
} satisfies PageBuild;
