// Composing a new assignment, or editing one.
import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import { ASSIGNMENT_MAX_ITEMS } from "#api/limits";
import messages from "#locales/teach";
import { describeClassError } from "../../../features/classes/errors";
import { readLinkedProblem } from "../../../features/classes/linked-problem";
import { isStarted } from "../../../features/classes/marks";
import type {
  AssignmentResults,
  ItemRequest,
  TeacherAssignment,
} from "../../../features/classes/types";
import { addDays, today } from "../../../platform/puzzles/dates";
import { HistoryValue } from "../../../platform/storage/history";
import { randomId } from "../../../platform/storage/section";
import { Button, IconButton } from "../../../ui/controls/button";
import { Choice } from "../../../ui/controls/choice";
import { Dialog } from "../../../ui/controls/dialog";
import { useSubmission } from "../../../ui/controls/submission";
import { getParameter, getViewLink, navigate } from "../navigation";
import { type TeachingProps, useClassResource } from "./context";
import { ConfirmButton, Input, Pending, PupilPicker, Subview } from "./controls";
import {
  EndingPicker,
  LessonPicker,
  LevelPicker,
  OwnLevelPicker,
  type PickerProps,
  PuzzlePicker,
} from "./item-pickers";
import { countItems, describeRequest, toRequest } from "./item-requests";
import { ProblemPicker } from "./position-editor";

const DAYS_TO_DUE = 7;

const PICKERS = {
  lessons: LessonPicker,
  puzzles: PuzzlePicker,
  ownLevel: OwnLevelPicker,
  problem: ProblemPicker,
  ending: EndingPicker,
  level: LevelPicker,
} satisfies Record<string, ComponentType<PickerProps>>;
type PickerName = keyof typeof PICKERS;

interface Draft {
  /** The Idempotency-Key. */
  key: string;
  title: string;
  opens: string;
  due: string;
  /** Null for the whole class. */
  pupils: string[] | null;
  items: ItemRequest[];
  hasNewItems: boolean;
}

const storedDraft = new HistoryValue<Draft>("assignmentDraft");

interface FormProps extends TeachingProps {
  /** Both are given when editing. */
  assignment?: TeacherAssignment;
  results?: AssignmentResults;
}

function createDraft({ assignment, results }: FormProps): Draft {
  const due = assignment?.due ?? addDays(today(), DAYS_TO_DUE);
  return {
    key: randomId(12),
    title: assignment?.title ?? readLinkedProblem()?.title ?? "",
    opens: assignment?.opens ?? [due, today()].sort()[0] ?? due,
    due,
    pupils: assignment?.everyone === false ? (results?.pupils.map(({ id }) => id) ?? []) : null,
    items: assignment?.items.map(toRequest) ?? [],
    hasNewItems: !assignment,
  };
}

function Form(props: FormProps): JSX.Element {
  const t = messages().form;
  const { assignment, results, teaching } = props;
  const { classroom, act } = teaching;
  const [draft, setDraft] = useState(() => storedDraft.get() ?? createDraft(props));
  const [picker, setPicker] = useState<PickerName | undefined>(
    readLinkedProblem() && draft.items.length === 0 ? "problem" : undefined,
  );
  const change = (part: Partial<Draft>) => {
    storedDraft.set({ ...draft, ...part });
    setDraft({ ...draft, ...part });
  };
  const setItems = (items: ItemRequest[]) => change({ items, hasNewItems: true });
  const leave = () => navigate(getViewLink(classroom.id), "replace");
  const { busy, errorAlert, onSubmit } = useSubmission(async () => {
    const { title, opens, due, pupils, key } = draft;
    const fields = { title, opens, due, items: draft.hasNewItems ? draft.items : undefined };
    await act(
      assignment
        ? { type: "edit-assignment", assignment: assignment.id, ...fields, pupils: pupils ?? [] }
        : { type: "assign", ...fields, pupils },
      key,
    );
    leave();
  }, describeClassError);
  const isLocked = results?.pupils.some(({ marks }) => isStarted(marks)) ?? false;
  const itemCount = countItems(draft.items);
  const Picker = picker && PICKERS[picker];
  return (
    <>
      <form class="stack" onSubmit={onSubmit}>
        <div class="card stack">
          <Input label={t.title} value={draft.title} onChange={(title) => change({ title })} />
          <div class="field-pair">
            <Input
              label={t.opens}
              type="date"
              value={draft.opens}
              onChange={(opens) => change({ opens })}
            />
            <Input
              label={t.due}
              type="date"
              value={draft.due}
              onChange={(due) => change({ due })}
            />
          </div>
          <Choice
            label={t.audience}
            options={{ all: messages().wholeClass, chosen: t.chosenPupils }}
            value={draft.pupils ? "chosen" : "all"}
            onChange={(audience) => change({ pupils: audience === "all" ? null : [] })}
          />
          {draft.pupils && (
            <PupilPicker
              label={t.chosenPupils}
              pupils={classroom.pupils}
              chosen={draft.pupils}
              onChange={(pupils) => change({ pupils })}
            />
          )}
        </div>
        <section class="card stack">
          <h2>{t.items({ count: itemCount })}</h2>
          {draft.items.length > 0 && (
            <ol class="item-list">
              {draft.items.map((item, index) => (
                <li key={index}>
                  <bdi>{describeRequest(item)}</bdi>
                  {!isLocked && (
                    <IconButton
                      icon="close"
                      label={t.removeItem({ name: describeRequest(item) })}
                      onClick={() => setItems(draft.items.filter((_, each) => each !== index))}
                    />
                  )}
                </li>
              ))}
            </ol>
          )}
          {isLocked ? (
            <p class="muted">{t.locked}</p>
          ) : (
            <div class="row button-row">
              {(Object.keys(PICKERS) as PickerName[]).map((name) => (
                <Button key={name} icon="plus" onClick={() => setPicker(name)}>
                  {messages().items.kinds[name]}
                </Button>
              ))}
            </div>
          )}
          {itemCount > ASSIGNMENT_MAX_ITEMS && (
            <p class="notice bad">{t.tooMany({ max: ASSIGNMENT_MAX_ITEMS })}</p>
          )}
        </section>
        {errorAlert}
        <div class="main-action">
          <Button
            kind="primary"
            type="submit"
            disabled={
              busy ||
              itemCount === 0 ||
              itemCount > ASSIGNMENT_MAX_ITEMS ||
              draft.pupils?.length === 0
            }
          >
            {assignment ? messages().save : t.assign}
          </Button>
        </div>
      </form>
      {assignment && (
        <ConfirmButton
          label={t.remove}
          warning={t.removeWarning}
          work={() => act({ type: "remove-assignment", assignment: assignment.id }).then(leave)}
        />
      )}
      {picker && Picker && (
        <Dialog title={messages().items.kinds[picker]} onClose={() => setPicker(undefined)}>
          <Picker
            rules={classroom.rules}
            onAdd={(added) => {
              setItems([...draft.items, ...added]);
              setPicker(undefined);
            }}
          />
        </Dialog>
      )}
    </>
  );
}

function EditForm({
  teaching,
  assignment,
}: TeachingProps & { assignment: TeacherAssignment }): JSX.Element {
  const { value, error } = useClassResource<AssignmentResults>(
    teaching,
    `/assignments/${assignment.id}`,
  );
  return value ? <Form {...{ teaching, assignment }} results={value} /> : <Pending error={error} />;
}

export function AssignmentForm({ teaching }: TeachingProps): JSX.Element {
  const t = messages().form;
  const assignment = teaching.classroom.assignments.find(({ id }) => id === getParameter("id"));
  return (
    <Subview teaching={teaching} tab="homework" title={assignment ? t.edit : t.create}>
      {assignment ? <EditForm {...{ teaching, assignment }} /> : <Form teaching={teaching} />}
    </Subview>
  );
}
