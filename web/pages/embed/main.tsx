// A game or a puzzle in someone else's page. docs/players/studies.md lists the parameters.
import "./embed.css";
import type { JSX } from "preact";
import messages from "#locales/embed";
import { isRules } from "../../platform/core/types";
import { mountPage } from "../../ui/shell/mount";
import { Failure } from "./frame";
import { EmbeddedGame } from "./game";
import { EmbeddedPuzzle } from "./puzzle";

function EmbedPage(): JSX.Element {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const rules = query.rules || "american";
  if (!isRules(rules)) return <Failure>{messages().noRules({ name: rules })}</Failure>;
  const Shown = "puzzle" in query ? EmbeddedPuzzle : EmbeddedGame;
  return <Shown rules={rules} query={query} />;
}

mountPage(EmbedPage, () => messages().title);
