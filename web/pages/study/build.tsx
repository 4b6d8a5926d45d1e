import messages from "#locales/review";
import type { PageBuild } from "../../build/page";
import { ruleSet } from "../../platform/core/facts";
import { Diagram } from "../../ui/board/diagram";
import { BoardLayout } from "../../ui/controls/board-layout";

const Body = () => (
  <div class="study-page">
    <BoardLayout
      title={messages().heading}
      header={null}
      board={<Diagram rules="american" fen={ruleSet("american").start} numbers />}
    />
  </div>
);

export default {
  place: "study",
  documents: ["/study", "/review", "/s/*"].map((route) => ({ route, messages, Body })),
} satisfies PageBuild;
