// Starts the game that the URL asks for: see playLink.
import type { JSX } from "preact";
import messages from "#locales/play";
import { currentGame, isUnderWay, saveCurrentGame } from "../../features/progress/play.section";
import { ruleSet } from "../../platform/core/facts";
import { isLevel } from "../../platform/core/levels";
import { findGameError, replay } from "../../platform/core/rules";
import { isRules, isSide, type Rules } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import type { SavedGame } from "../../platform/storage/games.section";
import { replaceUrl } from "../../platform/storage/history";
import { changeSettings, settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { Dialog } from "../../ui/controls/dialog";
import { notify } from "../../ui/shell/notices";
import { chooseBallot, newGame } from "./game";

const GAME_PARAMETERS = ["fen", "moves", "level", "side", "ballot"];

/** The game, or what is wrong with the URL. */
function parseGame(query: URLSearchParams, rules: Rules): SavedGame | string | Promise<string> {
  const t = messages().badLink;
  const level = Number(query.get("level") ?? currentGame(rules)?.level ?? 1);
  if (!isLevel(level)) return t.level;
  const moves = [query.get("moves") ?? ""];
  const given = { rules, start: query.get("fen") ?? ruleSet(rules).start, moves };
  const error = findGameError(given);
  if (error) {
    // The sentences for every error are too many for the first move's budget.
    return import("../../platform/i18n/errors").then(
      ({ describeMessage }) => t.position({ cause: describeMessage(error) }),
      () => t.position({ cause: given.start }),
    );
  }
  const { fen, turn, result } = replay(given);
  if (result) return t.over;
  const side = query.get("side") ?? turn;
  if (side !== "both" && !isSide(side)) return t.side;
  const setup = { rules, level, side: side === "both" ? null : side };
  const ballot = query.get("ballot");
  if (ballot === null) return newGame({ ...setup, start: fen });
  const number = chooseBallot(ballot === "random" ? undefined : Number(ballot));
  return number && rules === "american" ? newGame({ ...setup, ballot: { number } }) : t.ballot;
}

/** A game under way is never replaced unasked: the link's game is then returned, and not started. */
export function startFromUrl(): SavedGame | undefined {
  const query = new URLSearchParams(location.search);
  const asksForGame = GAME_PARAMETERS.some((name) => query.has(name));
  if (!asksForGame && !query.has("rules")) return undefined;
  // So that a reload goes on with the game, and does not start it again.
  replaceUrl(pageLink("/"));
  const rules = query.get("rules") ?? (query.has("ballot") ? "american" : settings().rules);
  if (!isRules(rules)) {
    notify(messages().badLink.rules);
    return undefined;
  }
  const game = asksForGame ? parseGame(query, rules) : undefined;
  if (typeof game === "string" || game instanceof Promise) {
    Promise.resolve(game).then(notify);
    return undefined;
  }
  changeSettings({ rules });
  const current = currentGame(rules);
  if (current && isUnderWay(current)) return game;
  if (game) saveCurrentGame(game);
  return undefined;
}

export function LinkedGameDialog(props: { game: SavedGame; onClose: () => void }): JSX.Element {
  const t = messages();
  const start = () => {
    saveCurrentGame(props.game);
    props.onClose();
  };
  return (
    <Dialog title={t.underWay} onClose={props.onClose}>
      <p>{t.underWayNote}</p>
      <div class="row even">
        <Button onClick={props.onClose}>{t.keepPlaying}</Button>
        <Button kind="primary" onClick={start}>
          {t.startLinked}
        </Button>
      </div>
    </Dialog>
  );
}
