// The three ways to share a game: an image, a link, and a challenge from its position.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/rooms";
import { turnOf } from "../../platform/core/position";
import { replay } from "../../platform/core/rules";
import type { GameText, Side } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { hasNoServer, sharedLink, useHost } from "../../platform/network/host";
import { Diagram } from "../../ui/board/diagram";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { ImageButtons } from "../pictures/picture-buttons";
import { ShareLink } from "./share-link";

interface ShareGameProps {
  game: GameText;
  bottom?: Side | undefined;
  /** The content of the link tab. */
  children: ComponentChildren;
}

/** The recipient plays the position against the computer, or against the sender in a room. */
function PositionChallenge({ game }: { game: GameText }): JSX.Element {
  const t = messages().shareGame;
  const host = useHost();
  const { rules } = game;
  const state = replay(game);
  const fen = state.result ? state.start : state.fen;
  const url = sharedLink(host, "/", { rules, fen });
  return (
    <>
      <div class="position-preview">
        <Diagram rules={rules} fen={fen} bottom={turnOf(fen)} />
      </div>
      <p class="muted">{t.aboutChallenge}</p>
      <ShareLink host={host} url={url} label={t.challengeLink} message={t.challengeMessage} />
      {!hasNoServer(host) && (
        <Button icon="friend" href={pageLink("/friend", { rules, fen })}>
          {t.playFriend}
        </Button>
      )}
    </>
  );
}

export function ShareGame({ game, bottom = "black", children }: ShareGameProps): JSX.Element {
  const t = messages().shareGame;
  const [tab, setTab] = useState<keyof typeof t.tabs>("link");
  const gameText = { rules: game.rules, start: game.start, moves: game.moves };
  return (
    <>
      <Choice label={t.label} options={t.tabs} value={tab} onChange={setTab} />
      {tab === "image" && <ImageButtons game={gameText} bottom={bottom} />}
      {tab === "link" && children}
      {tab === "challenge" && <PositionChallenge game={gameText} />}
    </>
  );
}
