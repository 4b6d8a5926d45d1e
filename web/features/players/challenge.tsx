// Making a challenge: to one player, to anyone here, or to whoever gets its link.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/players";
import roomMessages from "#locales/rooms";
import terms from "#locales/terms";
import { pageLink } from "../../platform/links";
import { callAsMe, ensurePlayer, expectGame } from "../../platform/players/me";
import type { Card, Challenge, MatchOptions } from "../../platform/players/types";
import { changeSettings, settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { Choice, Toggle } from "../../ui/controls/choice";
import { Dialog } from "../../ui/controls/dialog";
import { useSubmission } from "../../ui/controls/submission";
import { ClockFields } from "../rooms/options";
import { CLOCK_KINDS, type ClockKind } from "../rooms/time-control";
import { describePlayerError, nickname } from "./card";

export function challengeLink(id: string): string {
  return pageLink("/online", { challenge: id });
}

/** Gives the address of the challenge's page. */
export async function sendChallenge(
  { rules, clock, rated }: MatchOptions,
  recipient: { to: string } | { open: boolean },
  side: Challenge["side"] = "random",
): Promise<string> {
  await ensurePlayer();
  expectGame();
  const body = { rules, clock, rated, side, ...recipient };
  return challengeLink((await callAsMe<Challenge>("/challenges", { body })).id);
}

export function RatedToggle(): JSX.Element {
  const onChange = (rated: boolean) => changeSettings({ rated });
  return <Toggle label={messages().ratedGame} checked={settings().rated} onChange={onChange} />;
}

export function RulesChoice(): JSX.Element {
  return (
    <Choice
      label={roomMessages().rules}
      options={terms().rulesShort}
      value={settings().rules}
      onChange={(rules) => changeSettings({ rules })}
    />
  );
}

export function ChallengeDialog({ to, onClose }: { to?: Card; onClose: () => void }): JSX.Element {
  const t = messages().challenge;
  const [clock, setClock] = useState<MatchOptions["clock"]>(CLOCK_KINDS.game.initial);
  const [side, setSide] = useState<Challenge["side"]>("random");
  const [audience, setAudience] = useState<keyof typeof t.audiences>("open");
  const { rules, rated } = settings();
  // Bots decline games that take days.
  const kinds: ClockKind[] = to?.bot ? ["game", "move"] : ["game", "move", "days"];
  const recipient = to ? { to: to.id } : { open: audience === "open" };
  const { errorAlert: error, onSubmit } = useSubmission(
    () => sendChallenge({ rules, clock, rated }, recipient, side),
    describePlayerError,
  );
  return (
    <Dialog title={to ? t.named({ name: nickname(to) }) : t.make} onClose={onClose}>
      <form class="stack challenge-form" onSubmit={onSubmit}>
        {!to && (
          <Choice
            label={t.audience}
            options={t.audiences}
            value={audience}
            onChange={setAudience}
          />
        )}
        <RulesChoice />
        <ClockFields
          kinds={kinds}
          clock={clock}
          onChange={(chosen) => chosen && setClock(chosen)}
        />
        <Choice label={t.yourSide} options={t.sides} value={side} onChange={setSide} />
        <RatedToggle />
        {error}
        <Button kind="primary" type="submit">
          {t.send}
        </Button>
      </form>
    </Dialog>
  );
}
