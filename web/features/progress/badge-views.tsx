// The announcement of a new badge, and the shelf of all badges.
import "./progress.css";
import type { JSX } from "preact";
import messages from "#locales/badges";
import { changeSettings, settings } from "../../platform/storage/settings.section";
import { Medal } from "../../ui/art/medal";
import { Button, IconButton } from "../../ui/controls/button";
import { type Badge, isEarned, listBadges } from "./badges";
import { markAnnounced, wasAnnounced } from "./badges.section";

const DEFAULT_LOOK = { board: "wood", pieces: "wood", picture: "own" } as const;

function getRewardKind({ reward }: Badge): keyof typeof DEFAULT_LOOK {
  return reward.board ? "board" : reward.pieces ? "pieces" : "picture";
}

function RewardPreview({ badge }: { badge: Badge }): JSX.Element {
  const { board, pieces } = badge.reward;
  if (board) return <span class="board-swatch" data-board={board} />;
  if (!pieces) return <Medal icon={badge.icon} />;
  return (
    <span data-pieces={pieces}>
      <span class="piece red-king" />
    </span>
  );
}

export function NewBadge(): JSX.Element | null {
  const t = messages();
  const fresh = listBadges().filter((badge) => isEarned(badge) && !wasAnnounced(badge.id));
  const badge = fresh.at(-1);
  if (!badge || !settings().playful) return null;
  const dismiss = () => markAnnounced(fresh.map(({ id }) => id));
  const useReward = () => {
    changeSettings(badge.reward);
    dismiss();
  };
  return (
    <section class="new-badge" aria-label={t.newBadge}>
      <Medal icon={badge.icon} />
      <p>
        <span class="muted">{t.newBadge}</span> <b>{t.badge[badge.id].name}</b>
      </p>
      <Button onClick={useReward}>
        <RewardPreview badge={badge} />
        {t.use[getRewardKind(badge)]}
      </Button>
      <IconButton icon="close" label={t.dismiss} onClick={dismiss} />
    </section>
  );
}

function BadgeCard({ badge }: { badge: Badge }): JSX.Element {
  const t = messages();
  const { name, task } = t.badge[badge.id];
  const kind = getRewardKind(badge);
  const inUse = settings()[kind] === badge.reward[kind];
  return (
    <li class={isEarned(badge) ? "badge earned" : "badge"}>
      <Medal icon={badge.icon} />
      <b>{name}</b>
      <span class="muted">{task}</span>
      {isEarned(badge) ? (
        <button
          type="button"
          class="chip"
          aria-pressed={inUse}
          onClick={() => changeSettings(inUse ? { [kind]: DEFAULT_LOOK[kind] } : badge.reward)}
        >
          <RewardPreview badge={badge} />
          {t.use[kind]}
        </button>
      ) : (
        <progress value={badge.count} max={badge.goal} aria-label={name} />
      )}
    </li>
  );
}

export function BadgeShelf(): JSX.Element | null {
  if (!settings().playful) return null;
  return (
    <>
      <h2>{messages().title}</h2>
      <ul class="badges">
        {listBadges().map((badge) => (
          <BadgeCard key={badge.id} badge={badge} />
        ))}
      </ul>
    </>
  );
}
