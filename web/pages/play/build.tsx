import type { JSX } from "preact";
import messages from "#locales/play";
import terms from "#locales/terms";
import type { PageBuild } from "../../build/page";
import { ruleSet } from "../../platform/core/facts";
import { settings } from "../../platform/storage/settings.section";
import { Diagram } from "../../ui/board/diagram";
import { BoardLayout, Status } from "../../ui/controls/board-layout";
import { RulesSwitch } from "../../ui/controls/rules-switch";
import { FirstChoice, PlacementLink } from "./first-choice";
import { Turn } from "./game-status";
import { getGreeting, Opponent } from "./opponent";
import { ToolRow } from "./tools";

/** A newcomer's first screen. */
function Body(): JSX.Element {
  const { rules } = settings();
  const header = (
    <>
      <Opponent setup={{ rules, side: "black", level: 1 }} reaction={getGreeting(1)} />
      <RulesSwitch />
    </>
  );
  const board = <Diagram rules={rules} fen={ruleSet(rules).start} />;
  return (
    <BoardLayout title={messages().title} header={header} board={board}>
      <div class="status-row">
        <Status>
          <Turn turn="black" text={terms().yourTurn} detail={terms().firstMove} />
        </Status>
        <FirstChoice />
      </div>
      <ToolRow />
      <PlacementLink />
    </BoardLayout>
  );
}

export default {
  place: "play",
  core: "light",
  documents: [{ route: "/", messages, Body }],
} satisfies PageBuild;
