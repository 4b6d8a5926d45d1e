// The dialog that copies the game on the board into a study.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/study";
import {
  addChapter,
  createStudy,
  listChapters,
  listStudies,
  MAX_CHAPTERS,
  type Study,
} from "../../../features/studies/studies.section";
import { toRecord } from "../../../features/studies/tree";
import { Button } from "../../../ui/controls/button";
import { Dialog } from "../../../ui/controls/dialog";
import { Icon } from "../../../ui/controls/icon";
import { Row, Rows } from "../rows";
import { openChapter } from "../state/open";
import { restoreSnapshot, takeSnapshot } from "../state/reducer";
import type { StudyProps } from "./current-study";
import { NameField } from "./name-field";

export function AddToStudyDialog({
  studyState,
  open,
  onClose,
}: Omit<StudyProps, "study">): JSX.Element {
  const t = messages();
  const [name, setName] = useState("");
  const addTo = ({ id: study }: Study) => {
    const chapter = openChapter(addChapter(study, toRecord(studyState.tree)));
    const { tree, node } = restoreSnapshot({ ...takeSnapshot(studyState), playedPlies: 0 });
    open({ ...chapter, tree, node, bottom: studyState.bottom });
  };
  const create = (event: Event) => {
    event.preventDefault();
    addTo(createStudy(name, []));
  };
  const row = (study: Study) => {
    const count = listChapters(study.id).length;
    return (
      <Row
        key={study.id}
        lead={<Icon name="folder" />}
        title={study.name}
        facts={[count < MAX_CHAPTERS ? t.chapterCount({ count }) : t.full({ count })]}
        onOpen={count < MAX_CHAPTERS ? () => addTo(study) : undefined}
      />
    );
  };
  return (
    <Dialog title={t.addTitle} onClose={onClose}>
      <p class="muted">{t.addNote}</p>
      <Rows title={t.yours} items={listStudies()} row={row} />
      <form class="paste-form" onSubmit={create}>
        <NameField label={t.newName} name="" onName={setName} />
        <Button kind="primary" type="submit" icon="plus" disabled={!name}>
          {t.create}
        </Button>
      </form>
    </Dialog>
  );
}
