// Shares a puzzle as a challenge, a link or a picture. None of them names a move or a theme.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import copyMessages from "#locales/copy";
import messages from "#locales/puzzle";
import terms from "#locales/terms";
import { ImageButtons } from "../../features/pictures/picture-buttons";
import { formatDay } from "../../features/puzzles/format";
import { getDailyAttempt } from "../../features/puzzles/progress.section";
import { type Grade, gradeOf } from "../../features/puzzles/scoring";
import { getStreak } from "../../platform/activity/work-days";
import { turnOf } from "../../platform/core/position";
import { type KnownHost, sharedLink, useHost } from "../../platform/network/host";
import { today } from "../../platform/puzzles/dates";
import { type Puzzle, TIERS, type Tier } from "../../platform/puzzles/types";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { copyFrom } from "../../ui/controls/copy";
import { CopyField } from "../../ui/controls/copy-field";
import { Dialog } from "../../ui/controls/dialog";
import { embedCode } from "../../ui/controls/embed-code";
import { Icon } from "../../ui/controls/icon";
import { urlOf } from "./url-state";

const EMOJI: Record<Grade, string> = { clean: "⭐", helped: "✅", shown: "👀", open: "⬜" };

function writeChallenge(host: KnownHost, puzzle: Puzzle): string {
  const t = messages();
  const { rules, date } = puzzle;
  if (!date) return `${t.sharePractice}\n${sharedLink(host, "/puzzle", { ...urlOf(puzzle) })}`;
  const getEmoji = (tier: Tier) => EMOJI[gradeOf(getDailyAttempt(rules, date, tier))];
  const streak = date === today() ? getStreak() : 0;
  return [
    t.shareHeading,
    `${formatDay(date, { dateStyle: "medium" })} · ${terms().rulesShort[rules]}`,
    TIERS.map((tier) => `${getEmoji(tier)} ${t.tier[tier]}`).join("  "),
    ...(streak > 1 ? [`🔥 ${t.streak({ count: streak })}`] : []),
    sharedLink(host, "/puzzle", { rules, date }),
  ].join("\n");
}

function Challenge({ text }: { text: string }): JSX.Element {
  const t = messages();
  const field = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState("");
  const copy = async () =>
    setOutcome(field.current && (await copyFrom(field.current)) ? t.copied : t.copyByHand);
  const lineUrl = `https://line.me/R/share?text=${encodeURIComponent(text)}`;
  return (
    <>
      <textarea
        ref={field}
        class="field puzzle-result"
        rows={6}
        aria-label={t.share}
        readOnly
        value={text}
      />
      <div class="row even">
        <a class="button primary" href={lineUrl} target="_blank" rel="noopener noreferrer">
          <Icon name="chat" />
          {t.sendOnLine}
        </a>
        <Button icon="copy" onClick={copy}>
          {t.copyResult}
        </Button>
        {"share" in navigator && (
          <Button icon="share" onClick={() => navigator.share({ text }).catch(() => undefined)}>
            {t.share}
          </Button>
        )}
      </div>
      <p class="muted puzzle-copied" role="status">
        {outcome}
      </p>
    </>
  );
}

export function ShareDialog({
  puzzle,
  onClose,
}: {
  puzzle: Puzzle;
  onClose: () => void;
}): JSX.Element {
  const t = messages();
  const host = useHost();
  const [form, setForm] = useState<keyof typeof t.shareAs>("challenge");
  const { rules, fen } = puzzle;
  return (
    <Dialog title={t.shareTitle} onClose={onClose}>
      <Choice label={t.share} options={t.shareAs} value={form} onChange={setForm} />
      {form === "challenge" && <Challenge text={writeChallenge(host, puzzle)} />}
      {form === "picture" && (
        <ImageButtons game={{ rules, start: fen, moves: [] }} bottom={turnOf(fen)} />
      )}
      {form === "link" && (
        <>
          <CopyField label={t.link} text={sharedLink(host, "/puzzle", { ...urlOf(puzzle) })} />
          <details>
            <summary>{copyMessages().embed}</summary>
            <CopyField
              label={copyMessages().embed}
              text={embedCode(host, { puzzle: "daily", ...urlOf(puzzle) })}
            />
          </details>
        </>
      )}
    </Dialog>
  );
}
