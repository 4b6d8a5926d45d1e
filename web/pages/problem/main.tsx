// /problem composes a problem, and /problem/ID solves one.
import "../../ui/styles/forms.css";
import "./problem.css";
import type { JSX } from "preact";
import type { Problem } from "#api/types";
import messages from "#locales/problem";
import { pageLink } from "../../platform/links";
import { describeError } from "../../platform/network/errors";
import { useFetched } from "../../platform/network/use-fetched";
import { Button } from "../../ui/controls/button";
import { mountPage } from "../../ui/shell/mount";
import { Composer } from "./composer";
import { Solver } from "./solver";

const id = /\/problem\/([0-9a-f]+)/.exec(location.pathname)?.[1];

function SharedProblem(): JSX.Element {
  const t = messages();
  const { value, error } = useFetched<Problem>(`/problems/${id}`);
  if (value) return <Solver problem={value} />;
  return (
    <div class="column stack">
      <h1>{t.title}</h1>
      <div role="status">
        {error && <p class="notice">{error.status === 404 ? t.missing : describeError(error)}</p>}
      </div>
      {error && <Button href={pageLink("/problem")}>{t.compose.title}</Button>}
    </div>
  );
}

mountPage(id ? SharedProblem : Composer, () => (id ? messages() : messages().compose).title);
