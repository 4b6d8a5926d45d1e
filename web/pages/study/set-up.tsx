// Setting up a position, by tapping squares or by typing a FEN.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/review";
import { usePositionEditor } from "../../features/editor/position-editor";
import { saveAnalysis } from "../../features/studies/analyses.section";
import { createEmptyGame } from "../../features/studies/record";
import { addChapter } from "../../features/studies/studies.section";
import { ruleSet } from "../../platform/core/facts";
import { turnOf, writeFen } from "../../platform/core/position";
import { findGameError, replay } from "../../platform/core/rules";
import type { Rules } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { randomId } from "../../platform/storage/section";
import { changeSettings, settings } from "../../platform/storage/settings.section";
import { Board } from "../../ui/board/board";
import { BoardLayout } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";
import { RulesSwitch } from "../../ui/controls/rules-switch";
import { describeError } from "./errors";
import { openAnalysis, openChapter } from "./state/open";
import type { SetUpScreen, StudyController } from "./state/state";

export function SetUp({
  studyState,
  screen,
  dispatch,
  open,
  leave,
}: StudyController & { screen: SetUpScreen }): JSX.Element {
  const t = messages();
  const { rules, fen, form, study } = screen;
  const [typed, setTyped] = useState<string>();
  const error = findGameError({ rules, start: typed ?? fen, moves: [] });
  const update = (part: Partial<SetUpScreen>) =>
    dispatch({ type: "set-screen", screen: { ...screen, ...part } });
  const show = (next: string) => {
    update({ fen: next });
    setTyped(undefined);
  };
  const editor = usePositionEditor(fen, show);
  const type = (start: string) => {
    setTyped(start);
    const game = { rules, start, moves: [] };
    if (!findGameError(game)) update({ fen: replay(game).start });
  };
  const rememberedRules = settings().rules;
  const chooseRules = (chosen: Rules) => {
    // The switch remembers a choice at once, but here it counts only after Done.
    changeSettings({ rules: rememberedRules });
    setTyped(undefined);
    update({ rules: chosen, fen: fen === ruleSet(rules).start ? ruleSet(chosen).start : fen });
  };
  const cancel = () => (form ? location.replace(pageLink(`/${form}`)) : leave());
  const done = () => {
    if (rules !== studyState.tree.rules) changeSettings({ rules });
    if (form) return location.replace(pageLink(`/${form}`, { rules, fen }));
    const game = createEmptyGame(rules, fen);
    const opened = study
      ? openChapter(addChapter(study, game))
      : openAnalysis(saveAnalysis({ id: randomId(), game }));
    open({ ...opened, bottom: studyState.bottom });
  };

  const header = (
    <>
      <RulesSwitch draft rules={rules} onChange={chooseRules} />
      <div class="row">
        <Button kind="quiet" onClick={cancel}>
          {t.cancel}
        </Button>
        <Button kind="primary" disabled={Boolean(error)} onClick={done}>
          {t.finish}
        </Button>
      </div>
    </>
  );
  const board = (
    <Board
      {...{ rules, fen }}
      bottom={studyState.bottom}
      numbers
      silent
      onSquare={editor.paintSquare}
    />
  );
  return (
    <BoardLayout title={t.setUpTitle} header={header} board={board}>
      {editor.brushChoice}
      <div role="status">{error && <p class="notice">{describeError(error)}</p>}</div>
      <div class="row even">
        <Button icon="trash" onClick={() => show(writeFen(turnOf(fen), new Map()))}>
          {t.clearBoard}
        </Button>
        <Button icon="again" onClick={() => show(ruleSet(rules).start)}>
          {t.startPosition}
        </Button>
      </div>
      {editor.turnChoice}
      <label>
        <span class="muted">{t.fen}</span>
        <input
          class="field"
          autocapitalize="characters"
          spellcheck={false}
          value={typed ?? fen}
          onInput={(event) => type(event.currentTarget.value)}
        />
      </label>
    </BoardLayout>
  );
}
