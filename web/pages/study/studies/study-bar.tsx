// The bar under the board that names the study, and steps through its chapters.
import type { JSX } from "preact";
import messages from "#locales/study";
import { Button, IconButton } from "../../../ui/controls/button";
import { Icon } from "../../../ui/controls/icon";
import type { StudyController } from "../state/state";
import { getChapterTitle, type StudyProps } from "./current-study";
import { importStudy, openStudy } from "./files";
import { createGuessScreen } from "./guess";

export function GuessButton({ studyState: { tree }, enter }: StudyController): JSX.Element {
  return (
    <Button
      icon="puzzle"
      disabled={tree.root.children.length === 0}
      onClick={() => enter(createGuessScreen(tree))}
    >
      {messages().guess.title}
    </Button>
  );
}

export function StudyBar(props: Omit<StudyProps, "onClose"> & { onMenu: () => void }): JSX.Element {
  const { own, title, games, index, openAt } = props.study;
  const t = messages();
  const step = (to: number, icon: "previous" | "next") => (
    <IconButton
      icon={icon}
      label={t[icon]}
      disabled={!games[to]}
      repeats
      onClick={() => props.open(openAt(to))}
    />
  );
  return (
    <>
      <div class="study-bar">
        <button type="button" aria-haspopup="dialog" onClick={props.onMenu}>
          <span>
            <strong dir="auto">{title}</strong>
            <span class="muted" dir="auto">
              {index + 1}/{games.length} · {getChapterTitle(games[index], index)}
            </span>
          </span>
          <Icon name="down" />
        </button>
        {games.length > 1 && step(index - 1, "previous")}
        {games.length > 1 && step(index + 1, "next")}
      </div>
      {!own && (
        <div class="row even move-actions">
          <GuessButton {...props} />
          <Button
            icon="copy"
            onClick={() =>
              props.open(openStudy(importStudy(title, props.study.listGamesWithNotes())))
            }
          >
            {t.copy}
          </Button>
        </div>
      )}
    </>
  );
}
