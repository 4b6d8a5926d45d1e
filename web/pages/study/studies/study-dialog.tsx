// A study as a whole: its chapters, and what can be done with it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/study";
import terms from "#locales/terms";
import { ReportButton } from "../../../features/players/report";
import { createEmptyGame, getTag, withTag } from "../../../features/studies/record";
import {
  addChapter,
  changeStudy,
  deleteChapter,
  deleteStudy,
  listChapters,
  MAX_CHAPTERS,
  moveChapterUp,
  type Study,
} from "../../../features/studies/studies.section";
import { toRecord } from "../../../features/studies/tree";
import { ruleSet } from "../../../platform/core/facts";
import { Button } from "../../../ui/controls/button";
import { Confirm, Dialog } from "../../../ui/controls/dialog";
import { useSubmission } from "../../../ui/controls/submission";
import { savePdn } from "../pdn";
import { RepertoirePanel } from "../repertoire/repertoire-panel";
import { Row } from "../rows";
import { createBlankState, openChapter } from "../state/open";
import { getChapterTitle, type StudyProps } from "./current-study";
import { withStudyName } from "./files";
import { NameField } from "./name-field";
import { describeStudyError, getPublishedId, unpublish } from "./published";
import { Publishing } from "./publishing";
import { GuessButton } from "./study-bar";

function Editing(props: StudyProps & { own: Study }): JSX.Element {
  const { own, study, studyState, open } = props;
  const { index, games } = study;
  const t = messages();
  const [asking, setAsking] = useState<"chapter" | "study">();
  const onClose = () => setAsking(undefined);
  const chapter = listChapters(own.id)[index];
  const { rules } = studyState.tree;
  const isFull = games.length >= MAX_CHAPTERS;
  const rename = (name: string) =>
    props.edit(() => {
      studyState.tree.tags = withTag(toRecord(studyState.tree), "ChapterName", name).tags;
      return studyState.node;
    }, "name");
  const addGame = () => open(openChapter(addChapter(own.id, createEmptyGame(rules))));
  const removeChapter = () => {
    if (chapter) deleteChapter(chapter);
    open(study.openAt(index > 0 ? index - 1 : 1));
  };
  const removing = useSubmission(async () => {
    await unpublish(own);
    deleteStudy(own.id);
    open(createBlankState(rules));
  }, describeStudyError);
  return (
    <>
      <div class="row even">
        <Button icon="plus" disabled={isFull} onClick={addGame}>
          {t.addGame}
        </Button>
        <Button
          icon="edit"
          disabled={isFull}
          onClick={() =>
            props.enter({ name: "set-up", rules, fen: ruleSet(rules).start, study: own.id })
          }
        >
          {t.addPosition}
        </Button>
      </div>
      {isFull && <p class="muted">{t.full({ count: MAX_CHAPTERS })}</p>}
      <RepertoirePanel {...props} />
      <Publishing own={own} />
      <details class="divided">
        <summary>{t.manage}</summary>
        <div class="stack">
          <NameField
            label={t.name}
            name={own.name}
            onName={(name) => name && changeStudy(own.id, { name })}
          />
          <NameField
            label={t.chapterName}
            name={getTag(studyState.tree.tags, "ChapterName") ?? ""}
            onName={rename}
          />
          <div class="row even">
            <Button
              disabled={index === 0}
              repeats
              onClick={() => chapter && moveChapterUp(chapter)}
            >
              {t.moveUp}
            </Button>
            <Button disabled={games.length < 2} onClick={() => setAsking("chapter")}>
              {t.deleteChapter}
            </Button>
            <Button icon="trash" disabled={removing.busy} onClick={() => setAsking("study")}>
              {t.deleteStudy}
            </Button>
          </div>
          {removing.errorAlert}
        </div>
      </details>
      {asking === "chapter" && (
        <Confirm
          title={t.deleteChapter}
          action={t.delete}
          onConfirm={removeChapter}
          onClose={onClose}
        >
          {t.deleteWarning({ name: getChapterTitle(games[index], index) })}
        </Confirm>
      )}
      {asking === "study" && (
        <Confirm
          title={t.deleteStudy}
          action={t.delete}
          onConfirm={removing.onSubmit}
          onClose={onClose}
        >
          {t.deleteWarning({ name: own.name })} {own.published && t.unpublishWarning}
        </Confirm>
      )}
    </>
  );
}

export function StudyDialog(props: StudyProps): JSX.Element {
  const { study, open } = props;
  const { own, title, games } = study;
  const t = messages();
  const saving = useSubmission(
    () => savePdn(title, withStudyName(study.listGamesWithNotes(), title)),
    describeStudyError,
  );
  return (
    <Dialog title={title} onClose={props.onClose}>
      <ol class="game-rows chapters" aria-label={t.chapters}>
        {games.map((game, index) => (
          <Row
            key={index}
            lead={<span class="muted">{index + 1}</span>}
            title={getChapterTitle(game, index)}
            facts={[terms().rulesShort[game.rules], game.result && terms().result[game.result]]}
            current={index === study.index}
            onOpen={() => open(study.openAt(index))}
          />
        ))}
      </ol>
      <div class="row even">
        <GuessButton {...props} />
        <Button icon="download" disabled={saving.busy} onClick={saving.onSubmit}>
          {t.download}
        </Button>
      </div>
      {saving.errorAlert}
      {own ? <Editing {...props} own={own} /> : <ReportButton path={`/s/${getPublishedId()}`} />}
    </Dialog>
  );
}
