// What a returning player sees: anything unfinished, the day's three goals, and one button.
import "./today.css";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import terms from "#locales/terms";
import messages from "#locales/today";
import { HomeworkList } from "../../features/classes/homework-list";
import { getCourseLink } from "../../features/lessons/links";
import { reviewRecentGames } from "../../features/progress/auto-review";
import { NewBadge } from "../../features/progress/badge-views";
import { GoalList, listGoals } from "../../features/progress/goals";
import { getLevelToPlay } from "../../features/progress/ladder";
import { Step } from "../../features/progress/next-steps";
import { currentGame, isUnderWay } from "../../features/progress/play.section";
import { Week } from "../../features/progress/week";
import { dueRepertoire } from "../../features/repertoire/due";
import { findGameError, replay } from "../../platform/core/rules";
import type { Rules } from "../../platform/core/types";
import { characterName } from "../../platform/i18n/levels";
import { pageLink } from "../../platform/links";
import { today } from "../../platform/puzzles/dates";
import type { SavedGame } from "../../platform/storage/games.section";
import { settings } from "../../platform/storage/settings.section";
import { Confetti } from "../../ui/art/confetti";
import { Face } from "../../ui/art/face";
import { Diagram } from "../../ui/board/diagram";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { RulesSwitch } from "../../ui/controls/rules-switch";
import { mountPage } from "../../ui/shell/mount";

function findUnfinishedGame(rules: Rules): SavedGame | undefined {
  const game = currentGame(rules);
  return game && isUnderWay(game) && !findGameError(game) ? game : undefined;
}

function UnfinishedGame({ game }: { game: SavedGame }): JSX.Element {
  const t = messages();
  const { rules, side, level = 1, moves } = game;
  return (
    <a class="goal unfinished-game" href={pageLink("/")}>
      <div aria-hidden="true">
        <Diagram
          rules={rules}
          fen={replay(game).fen}
          bottom={side ?? "black"}
          lastMove={moves.at(-1)}
        />
      </div>
      <span class="goal-text">
        <b>{t.unfinished}</b>{" "}
        <span class="muted">
          {side ? t.waitingForYou({ name: characterName(level) }) : terms().rulesShort[rules]}
        </span>
      </span>
      <Icon name="next" />
    </a>
  );
}

function Page(): JSX.Element {
  const t = messages();
  const { rules, playful } = settings();
  useEffect(() => void reviewRecentGames(rules), [rules]);
  const unfinished = findUnfinishedGame(rules);
  const goals = listGoals(rules).map((goal) =>
    goal.kind === "game" && unfinished
      ? { ...goal, href: pageLink("/"), action: t.resumeGame }
      : goal,
  );
  const repertoire = dueRepertoire(rules, today());
  const next = goals.find(({ done }) => !done);
  return (
    <div class="column today">
      <header class="hero">
        {playful && <Face level={getLevelToPlay(rules)} mood="happy" />}
        <h1>{next ? t.heading : t.allDone}</h1>
        <RulesSwitch />
        <Week />
        {!next && <Confetti />}
      </header>
      <div class="today-tasks">
        <HomeworkList />
        {unfinished && <UnfinishedGame game={unfinished} />}
        <GoalList goals={goals} />
        <div class="big-action">
          <Button kind="primary" icon="start" href={next?.href ?? getCourseLink()}>
            {next?.action ?? t.goOn}
          </Button>
        </div>
      </div>
      <div class="today-more">
        {repertoire && repertoire.count > 0 && (
          <Step
            href={repertoire.href}
            picture={<Icon name="study" />}
            title={t.repertoire}
            detail={t.repertoireDue({ count: repertoire.count })}
          />
        )}
        <NewBadge />
        <div class="row even">
          <Button icon="path" href={getCourseLink()}>
            {t.path}
          </Button>
          <Button icon="trophy" href={pageLink("/progress")}>
            {t.progress}
          </Button>
        </div>
      </div>
    </div>
  );
}

mountPage(Page, () => messages().title);
