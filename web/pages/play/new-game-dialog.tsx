// Choosing a side and a level. The levels are the ladder: each shows the record against it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/play";
import terms from "#locales/terms";
import { getLevelRecord } from "../../features/progress/ladder";
import { isUnderWay, saveCurrentGame } from "../../features/progress/play.section";
import { LEVELS } from "../../platform/core/levels";
import type { Rules, Side } from "../../platform/core/types";
import { characterName, levelDescription, levelName } from "../../platform/i18n/levels";
import type { SavedGame } from "../../platform/storage/games.section";
import { Face } from "../../ui/art/face";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { Dialog } from "../../ui/controls/dialog";
import { Icon } from "../../ui/controls/icon";
import { getSetup, newGame } from "./game";
import { GameOptions, optionsOf, withOptions } from "./game-options";

interface RungProps {
  rules: Rules;
  level: number;
  chosen: boolean;
  onChoose: () => void;
}

function LevelOption({ rules, level, chosen, onChoose }: RungProps): JSX.Element {
  const t = messages();
  const { wins, draws, losses, star } = getLevelRecord(rules, level);
  const played = wins + draws + losses > 0;
  const label = [
    terms().level({ level }),
    levelName(level),
    wins > 0 && (star ? t.star : t.beaten),
    played && t.record({ wins, draws, losses }),
  ];
  return (
    <label class="rung">
      <input
        class="covering-input"
        type="radio"
        name="level"
        checked={chosen}
        onChange={onChoose}
        aria-label={label.filter(Boolean).join(", ")}
      />
      <span aria-hidden="true">
        <Face level={level} />
        <b>{level}</b>
        {wins > 0 && <Icon name={star ? "star" : "check"} />}
        <span>{characterName(level)}</span>
      </span>
    </label>
  );
}

function renderSideLabel(side: Side): JSX.Element {
  return (
    <>
      <span class={`piece ${side}-man`} />
      {terms().side[side]}
    </>
  );
}

export function NewGameDialog(props: { game: SavedGame; onClose: () => void }): JSX.Element {
  const { game, onClose } = props;
  const { rules } = game;
  const t = messages();
  const [side, setSide] = useState(game.side);
  const [level, setLevel] = useState(getSetup(game).level);
  const [options, setOptions] = useState(optionsOf(getSetup(game)));
  const setup = { rules, side, level };
  const { wins, draws, losses } = getLevelRecord(rules, level);
  const start = () => {
    saveCurrentGame(newGame(withOptions(setup, options)));
    onClose();
  };
  return (
    <Dialog title={t.newGame} onClose={onClose}>
      <Choice
        label={t.playAs}
        options={{
          black: renderSideLabel("black"),
          red: renderSideLabel("red"),
          both: t.twoPlayers,
        }}
        value={side ?? "both"}
        onChange={(chosen) => setSide(chosen === "both" ? null : chosen)}
      />
      {side && (
        <fieldset class="ladder">
          <legend class="visually-hidden">{t.levels}</legend>
          {LEVELS.map((each) => (
            <LevelOption
              key={each}
              rules={rules}
              level={each}
              chosen={each === level}
              onChoose={() => setLevel(each)}
            />
          ))}
        </fieldset>
      )}
      <div class="level-about" aria-live="polite">
        {side && <Face level={level} mood="happy" />}
        {side ? (
          <p>
            <b>
              {characterName(level)} · {levelName(level)}
            </b>
            {levelDescription(level)}
            <span class="muted">{t.record({ wins, draws, losses })}</span>
          </p>
        ) : (
          <p>{t.deviceNote}</p>
        )}
      </div>
      <GameOptions setup={setup} options={options} onChange={setOptions} />
      <div class="start-game">
        <Button kind="primary" onClick={start}>
          {t.start}
        </Button>
        {isUnderWay(game) && <p class="muted">{t.keptNote}</p>}
      </div>
    </Dialog>
  );
}
