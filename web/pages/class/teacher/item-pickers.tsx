// The dialogs that add items to an assignment.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { ITEM_MAX_LEVEL } from "#api/limits";
import course from "#locales/course";
import homeworkMessages from "#locales/homework";
import puzzleMessages from "#locales/puzzle";
import messages from "#locales/teach";
import terms from "#locales/terms";
import themeMessages from "#locales/themes";
import type { EndingGoal, ItemRequest } from "../../../features/classes/types";
import { COURSES, lessonTitle } from "../../../features/lessons/chapters";
import { LEVELS } from "../../../platform/core/levels";
import { turnOf } from "../../../platform/core/position";
import type { Rules } from "../../../platform/core/types";
import { characterName } from "../../../platform/i18n/levels";
import { loadPractice, openBank } from "../../../platform/puzzles/bank";
import { type PracticeFile, type Puzzle, THEMES } from "../../../platform/puzzles/types";
import { useLoaded } from "../../../platform/use-loaded";
import { Diagram } from "../../../ui/board/diagram";
import { Button } from "../../../ui/controls/button";
import { Choice } from "../../../ui/controls/choice";
import { Select, toggleMember } from "./controls";

const COUNTS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20];
const DEFAULT_COUNT = 5;
const PAGE_SIZE = 12;
/** A short, a medium and a long ending. */
const ENDING_STAGES = { easy: 0, medium: 2, hard: 5 };

export interface PickerProps {
  rules: Rules;
  onAdd: (items: ItemRequest[]) => void;
}

function AddButton(props: { disabled?: boolean; onClick: () => void }): JSX.Element {
  return (
    <div class="main-action sticky-action">
      <Button kind="primary" {...props}>
        {messages().items.add}
      </Button>
    </div>
  );
}

export function CountSelect(props: {
  value: number;
  max?: number;
  onChange: (count: number) => void;
}): JSX.Element {
  const counts = COUNTS.filter((count) => count <= (props.max ?? count));
  return (
    <Select
      label={messages().items.howMany}
      options={counts.map((count) => [count, String(count)] as const)}
      value={props.value}
      onChange={props.onChange}
    />
  );
}

export function LessonPicker({ rules, onAdd }: PickerProps): JSX.Element {
  const [chosen, setChosen] = useState<string[]>([]);
  const ids = COURSES[rules].flatMap(({ lessons }) => lessons.map(({ id }) => id));
  return (
    <>
      {COURSES[rules].map((chapter) => (
        <fieldset key={chapter.id} class="pupil-picker">
          <legend class="muted">{course().chapters[chapter.id]}</legend>
          {chapter.lessons.map(({ id }) => (
            <label key={id}>
              <input
                type="checkbox"
                checked={chosen.includes(id)}
                onChange={() => setChosen(toggleMember(chosen, id))}
              />
              {lessonTitle(id)}
            </label>
          ))}
        </fieldset>
      ))}
      <AddButton
        disabled={chosen.length === 0}
        onClick={() => onAdd(ids.filter((id) => chosen.includes(id)).map((lesson) => ({ lesson })))}
      />
    </>
  );
}

interface PuzzleBrowserProps {
  rules: Rules;
  chosen: readonly string[];
  onPick: (puzzle: Puzzle) => void;
  /** Rendered between the choice of a theme and its puzzles. */
  renderControls?: (file: PracticeFile) => ComponentChildren;
}

/** The practice puzzles of one theme and level, as diagrams to tap. */
export function PuzzleBrowser({
  rules,
  chosen,
  onPick,
  renderControls,
}: PuzzleBrowserProps): JSX.Element {
  const t = messages().items;
  const [fileIndex, setFileIndex] = useState(0);
  const [shownCount, setShownCount] = useState(PAGE_SIZE);
  const { value: bank, retry: retryBank } = useLoaded(() => openBank(rules), [rules]);
  const files = THEMES.flatMap(
    (theme) => bank?.practice.filter((each) => each.theme === theme) ?? [],
  );
  const file = files[fileIndex];
  const { value: puzzles = [], retry = retryBank } = useLoaded(
    async () => (bank && file ? loadPractice(bank, file) : []),
    [file],
  );
  const describeFile = ({ theme, tier, count }: PracticeFile) =>
    `${themeMessages().theme[theme].name} · ${puzzleMessages().tier[tier]} (${count})`;
  return (
    <>
      <Select
        label={t.theme}
        options={files.map((each, index) => [index, describeFile(each)] as const)}
        value={fileIndex}
        onChange={(index) => {
          setFileIndex(index);
          setShownCount(PAGE_SIZE);
        }}
      />
      {file && renderControls?.(file)}
      {retry && <p class="notice bad">{puzzleMessages().problem["not-downloaded"]}</p>}
      {retry && <Button onClick={retry}>{puzzleMessages().tryAgain}</Button>}
      <div class="diagram-grid">
        {puzzles.slice(0, shownCount).map((puzzle, index) => (
          <button
            key={puzzle.name}
            type="button"
            aria-pressed={chosen.includes(puzzle.name)}
            aria-label={t.puzzleNumber({ number: index + 1 })}
            onClick={() => onPick(puzzle)}
          >
            <Diagram rules={rules} fen={puzzle.fen} bottom={turnOf(puzzle.fen)} />
          </button>
        ))}
      </div>
      {shownCount < puzzles.length && (
        <Button repeats onClick={() => setShownCount(shownCount + PAGE_SIZE)}>
          {t.showMore}
        </Button>
      )}
    </>
  );
}

export function PuzzlePicker({ rules, onAdd }: PickerProps): JSX.Element {
  const t = messages().items;
  const [requestedCount, setCount] = useState(DEFAULT_COUNT);
  const [chosen, setChosen] = useState<string[]>([]);
  const renderControls = ({ theme, tier, count: available }: PracticeFile) => {
    const count = COUNTS.filter((each) => each <= Math.min(requestedCount, available)).at(-1) ?? 1;
    return (
      <>
        <div class="field-and-button">
          <CountSelect value={count} max={available} onChange={setCount} />
          <Button kind="primary" onClick={() => onAdd([{ theme, tier, count }])}>
            {t.addRandom}
          </Button>
        </div>
        <p class="muted">{t.orPick}</p>
      </>
    );
  };
  return (
    <>
      <PuzzleBrowser
        {...{ rules, chosen, renderControls }}
        onPick={({ name }) => setChosen(toggleMember(chosen, name))}
      />
      {chosen.length > 0 && (
        <AddButton onClick={() => onAdd(chosen.map((puzzle) => ({ puzzle })))} />
      )}
    </>
  );
}

export function OwnLevelPicker({ onAdd }: PickerProps): JSX.Element {
  const [count, setCount] = useState(DEFAULT_COUNT);
  return (
    <>
      <p>{messages().items.ownLevelNote}</p>
      <CountSelect value={count} onChange={setCount} />
      <AddButton onClick={() => onAdd([{ ownLevel: count }])} />
    </>
  );
}

export function EndingPicker({ onAdd }: PickerProps): JSX.Element {
  const t = messages().items;
  const [ending, setEnding] = useState<EndingGoal>("win");
  const [length, setLength] = useState<keyof typeof ENDING_STAGES>("easy");
  return (
    <>
      <Choice
        label={t.goal}
        options={homeworkMessages().item.ending}
        value={ending}
        onChange={setEnding}
      />
      {ending === "win" && (
        <Choice
          label={puzzleMessages().difficulty}
          options={puzzleMessages().tier}
          value={length}
          onChange={setLength}
        />
      )}
      <AddButton onClick={() => onAdd([{ ending, stage: ENDING_STAGES[length] }])} />
    </>
  );
}

export function LevelPicker({ onAdd }: PickerProps): JSX.Element {
  const [level, setLevel] = useState(1);
  const options = LEVELS.slice(0, ITEM_MAX_LEVEL).map(
    (each) => [each, `${terms().level({ level: each })} · ${characterName(each)}`] as const,
  );
  return (
    <>
      <Select
        label={messages().items.kinds.level}
        options={options}
        value={level}
        onChange={setLevel}
      />
      <AddButton onClick={() => onAdd([{ level }])} />
    </>
  );
}
