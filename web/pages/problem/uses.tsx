// Where else a problem can go.
import type { JSX } from "preact";
import type { Problem } from "#api/types";
import messages from "#locales/problem";
import { turnOf } from "../../platform/core/position";
import { pageLink } from "../../platform/links";
import { Button } from "../../ui/controls/button";

export function ProblemUses({ rules, fen, title }: Omit<Problem, "id">): JSX.Element {
  const t = messages().uses;
  return (
    <div class="row even">
      <Button icon="study" href={pageLink("/study", { rules, fen, side: turnOf(fen) })}>
        {t.study}
      </Button>
      <Button icon="list" href={pageLink("/worksheet", { rules, fen, title })}>
        {t.worksheet}
      </Button>
      <Button icon="learn" href={pageLink("/teach", { rules, fen, title })}>
        {t.assignment}
      </Button>
    </div>
  );
}
