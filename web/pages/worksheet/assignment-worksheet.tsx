// /worksheet?class=ID&assignment=ID: an assignment on paper, for its teacher.
import type { JSX } from "preact";
import homeworkMessages from "#locales/homework";
import messages from "#locales/worksheet";
import type { AssignmentResults, TeacherClass } from "../../features/classes/types";
import { pageLink } from "../../platform/links";
import { describeError } from "../../platform/network/errors";
import { useFetched } from "../../platform/network/use-fetched";
import { playerToken } from "../../platform/players/player.section";
import { Button } from "../../ui/controls/button";
import { createAssignmentSheets } from "./exercises";
import { WorksheetLayout } from "./print-options";

export function AssignmentWorksheet({ classId, id }: { classId: string; id: string }): JSX.Element {
  const t = messages();
  const path = `/classes/${encodeURIComponent(classId)}`;
  const options = { token: playerToken() };
  const { value: results, error } = useFetched<AssignmentResults>(
    `${path}/assignments/${encodeURIComponent(id)}`,
    options,
  );
  const classroom = useFetched<TeacherClass>(results && path, options).value;
  const assignment = classroom?.assignments.find((each) => each.id === id);
  if (!classroom || !assignment || !results) {
    return (
      <div class="column stack">
        <h1>{t.heading}</h1>
        <p role="status">
          {error ? describeError(error, {}, t.noAssignment) : homeworkMessages().loading}
        </p>
      </div>
    );
  }
  const sheets = createAssignmentSheets({ classroom, assignment, results });
  return (
    <WorksheetLayout sheets={sheets} heading={<h1>{assignment.title}</h1>}>
      {sheets.map(
        ({ names }, index) =>
          names.length > 0 && (
            <p key={index}>
              <b>{t.set({ number: index + 1 })}</b> {t.group({ names: names.join(", ") })}
            </p>
          ),
      )}
      <div class="row even">
        <Button icon="previous" href={pageLink(`/c/${classroom.id}`, { view: "results", id })}>
          {classroom.title}
        </Button>
        <Button kind="primary" onClick={() => print()}>
          {t.print}
        </Button>
      </div>
    </WorksheetLayout>
  );
}
