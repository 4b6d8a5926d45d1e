// The summary over the board after a game: the player's best move, and the moment that decided it.
// Loaded on demand, since the first move does not need it.
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/after-game";
import { ensureReviewed } from "../../features/progress/auto-review";
import { findReviewedGame, type ReviewedGame } from "../../features/progress/mistakes.section";
import { fenAt } from "../../platform/core/rules";
import { pageLink, playLink } from "../../platform/links";
import { useLoaded } from "../../platform/use-loaded";
import { Diagram } from "../../ui/board/diagram";
import { Button, IconButton } from "../../ui/controls/button";
import { getHeadline } from "./game-end";
import type { LiveGame } from "./use-game";

export interface AfterGameProps {
  live: LiveGame;
  /** Closes the summary and shows the board after `plies`. */
  onShow: (plies: number) => void;
}

interface MomentProps {
  live: LiveGame;
  ply: number;
  title: string;
  kind: "good" | "danger";
  children: ComponentChildren;
}

function Moment({ live: { game, state }, ply, title, kind, children }: MomentProps): JSX.Element {
  return (
    <div class="moment">
      <h3>{title}</h3>
      <Diagram
        rules={game.rules}
        fen={fenAt(state, ply - 1)}
        bottom={game.side ?? "black"}
        arrows={[{ move: state.played[ply - 1]?.move ?? "", kind }]}
      />
      {children}
    </div>
  );
}

/** The player's own mistake is retried as an exercise. After the computer's, they play on. */
function getRetryLink({ game, state }: LiveGame, review: ReviewedGame, ply: number): string {
  if (review.mistakes.some((mistake) => mistake.ply === ply)) {
    return pageLink("/training", { mistake: `${game.id} ${ply}` });
  }
  const { rules, level = 1, side } = game;
  const plies = state.played[ply - 1]?.side === side ? ply - 1 : ply;
  return playLink({ rules, level, fen: fenAt(state, plies), side: side ?? "both" });
}

export function AfterGame({ live, onShow }: AfterGameProps): JSX.Element {
  const t = messages();
  const { game } = live;
  const { retry } = useLoaded(() => ensureReviewed(game), [game.id]);
  const review = findReviewedGame(game.id);
  const { best, deciding } = review?.highlights ?? {};
  return (
    <section class="after-game" aria-label={t.label}>
      <header>
        <h2>{getHeadline(game)}</h2>
        <IconButton icon="close" label={t.close} onClick={() => onShow(game.moves.length)} />
      </header>
      {review?.highlights ? (
        <div class="moments">
          {best && (
            <Moment live={live} ply={best} title={t.bestMove} kind="good">
              <Button onClick={() => onShow(best)}>{t.show}</Button>
            </Moment>
          )}
          {deciding ? (
            <Moment live={live} ply={deciding} title={t.decidingMoment} kind="danger">
              <Button icon="again" href={getRetryLink(live, review, deciding)}>
                {t.tryAgain}
              </Button>
            </Moment>
          ) : (
            <p>{t.noDecidingMoment}</p>
          )}
        </div>
      ) : (
        <div class="moments" role="status">
          <p class={retry ? undefined : "waiting-line"}>{retry ? t.failed : t.reviewing}</p>
          {retry && <Button onClick={retry}>{t.reload}</Button>}
        </div>
      )}
    </section>
  );
}
