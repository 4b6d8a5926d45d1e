import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/play";
import { CoachChoices } from "../../features/coach/coach-choices";
import { useCoach } from "../../features/coach/use-coach";
import { OpeningName } from "../../features/openings/opening-name";
import { isFullGame } from "../../platform/activity/work-days";
import { ruleSet } from "../../platform/core/facts";
import { fenAt } from "../../platform/core/rules";
import { opponent } from "../../platform/core/types";
import { language } from "../../platform/i18n/language";
import { hasProgress } from "../../platform/storage/section";
import { settings } from "../../platform/storage/settings.section";
import { useLoaded } from "../../platform/use-loaded";
import { Board } from "../../ui/board/board";
import { BoardLayout } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";
import { MoveList } from "../../ui/controls/move-list";
import { RulesSwitch } from "../../ui/controls/rules-switch";
import { Clocks, useClock } from "./clock";
import { FirstChoice, PlacementLink } from "./first-choice";
import { getSetup, withMoves } from "./game";
import { Fanfare, NextSteps } from "./game-end";
import { GameStatus, type Note } from "./game-status";
import { NewGameDialog } from "./new-game-dialog";
import { Opponent, useReaction } from "./opponent";
import { PastGamesDialog } from "./past-games-dialog";
import { Players } from "./players";
import { Tools } from "./tools";
import { isComputersTurn, useComputer } from "./use-computer";
import { useDrawOffer } from "./use-draw-offer";
import { useGame } from "./use-game";
import { useMomentState } from "./use-moment";

/** While it is `paused`, the clock stands still. */
export function PlayPage({ paused }: { paused: boolean }): JSX.Element {
  const t = messages();
  const live = useClock(useGame(settings().rules), paused);
  const { game, state, moment, change } = live;
  const { rules } = game;
  const setup = getSetup(game);
  const [dialog, setDialog] = useState<"new" | "past" | "share">();
  const { value: share } = useLoaded(
    async () => (dialog === "share" ? import("./share-dialog") : undefined),
    [dialog],
  );
  const reaction = useReaction(game);
  const isFirstVisit =
    !hasProgress() &&
    game.moves.length === 0 &&
    game.side !== null &&
    !game.clock &&
    game.start === ruleSet(rules).start;
  const hasSummary = game.side !== null && isFullGame(game);
  const { value: summary } = useLoaded(
    async () => (hasSummary ? import("./after-game") : undefined),
    [hasSummary],
  );
  const [flipped, setFlipped] = useMomentState<boolean>(game.id);
  const [lookingAt, lookAt] = useMomentState<number>(moment);
  // A note outlasts the move that caused it and the computer's reply, up to the next touch.
  const [note, setNote] = useMomentState<string>(`${game.id} ${game.result} ${language()}`);

  const takeBack = (plies: number) => {
    setNote();
    change((now) => ({ ...withMoves(now, now.moves.slice(0, plies)), assisted: true }));
  };
  const onHint = () => {
    setNote();
    change((now) => ({ ...now, assisted: true }));
  };
  const coach = useCoach({ ...live, ...setup, over: Boolean(game.result), takeBack, onHint });
  const retry = useComputer(live, coach.holdsComputer);

  const draw = useDrawOffer(live, setNote);

  const shown = lookingAt ?? game.moves.length;
  const isLatest = shown === game.moves.length;
  const mayMove = isLatest && !game.result && !isComputersTurn(live) && !coach.isShowing;
  const ownSide = game.side ?? "black";
  const bottom = flipped ? opponent(ownSide) : ownSide;

  const getUrgentNote = (): Note | undefined => {
    if (retry) return { text: t.engineFailed, action: { label: t.tryAgain, run: retry } };
    if (draw.stands)
      return { text: t.drawStands, action: { label: t.withdraw, run: draw.withdraw } };
    if (!isLatest)
      return { text: t.lookingBack, action: { label: t.backToGame, run: () => lookAt() } };
    if (!note || coach.actions) return coach.advice;
    // A rejected move is explained without taking away the next step of a hint.
    const action = coach.advice?.action;
    if (!action) return { text: note };
    const run = () => {
      setNote();
      action.run();
    };
    return { text: note, action: { ...action, run } };
  };
  const askHint = () => {
    setNote();
    coach.askHint();
  };

  const header = (
    <>
      <Opponent setup={setup} reaction={reaction} onClick={() => setDialog("new")} />
      <RulesSwitch />
    </>
  );
  const board = (
    <>
      <Board
        rules={rules}
        fen={fenAt(state, shown)}
        bottom={bottom}
        lastMove={game.moves[shown - 1]}
        {...(isLatest && coach.board)}
        onMove={
          mayMove ? (move) => change((now) => withMoves(now, [...now.moves, move])) : undefined
        }
        onNote={setNote}
        onSquare={() => lookAt(hasSummary ? game.moves.length : undefined)}
      />
      {summary && hasSummary && lookingAt === undefined && (
        <summary.AfterGame live={live} onShow={lookAt} />
      )}
      <Fanfare game={game} />
    </>
  );
  return (
    <BoardLayout title={t.title} header={header} board={board} scene={game.id}>
      <div class="status-row">
        <GameStatus live={live} note={getUrgentNote()} />
        <Clocks live={live} />
        {isFirstVisit && !getUrgentNote() && <FirstChoice />}
      </div>
      {game.result ? (
        <NextSteps game={game} />
      ) : (
        (coach.actions ?? (
          <Tools
            live={live}
            onTakeBack={takeBack}
            onHint={mayMove ? askHint : undefined}
            onNewGame={() => setDialog("new")}
            onOfferDraw={draw.stands ? undefined : draw.offer}
          />
        ))
      )}
      {isFirstVisit && <PlacementLink />}
      {game.ballot && <OpeningName game={game} />}
      <MoveList
        rules={rules}
        moves={state.played}
        shown={shown}
        onShow={lookAt}
        onFlip={() => setFlipped(!flipped)}
      />
      <Players setup={setup} bottom={bottom} moves={state.played.slice(0, shown)} />

      {game.side && <CoachChoices level={setup.level} />}
      <div class="row even">
        <Button icon="clock" onClick={() => setDialog("past")}>
          {t.pastGames}
        </Button>
        <Button icon="share" onClick={() => setDialog("share")}>
          {t.share}
        </Button>
      </div>

      {dialog === "share" && share && (
        <share.ShareDialog game={game} onClose={() => setDialog(undefined)} />
      )}
      {dialog === "new" && <NewGameDialog game={game} onClose={() => setDialog(undefined)} />}
      {dialog === "past" && <PastGamesDialog onClose={() => setDialog(undefined)} />}
    </BoardLayout>
  );
}
