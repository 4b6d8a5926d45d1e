import messages from "#locales/friend";
import type { PageBuild } from "../../build/page";
import { Heading } from "./heading";

const Body = () => (
  <div class="friend-page">
    <Heading />
  </div>
);

export default {
  place: "people",
  core: "light",
  documents: [{ route: "/friend", messages, Body }],
} satisfies PageBuild;
