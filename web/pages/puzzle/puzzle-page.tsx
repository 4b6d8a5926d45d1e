// The page: which puzzle is shown, and the ways to reach another.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import messages from "#locales/puzzle";
import { PracticeSummary } from "../../features/puzzles/practice-summary";
import { getDailyAttempt } from "../../features/puzzles/progress.section";
import { PuzzleSession } from "../../features/puzzles/puzzle-session";
import { Waiting } from "../../features/puzzles/waiting";
import { pageLink } from "../../platform/links";
import { today as dateNow } from "../../platform/puzzles/dates";
import { type Puzzle, TIERS } from "../../platform/puzzles/types";
import { settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { RulesSwitch } from "../../ui/controls/rules-switch";
import { CalendarDialog } from "./calendar";
import { ShareDialog } from "./share";
import { DaySummary, describeDay, TierChoice } from "./summary";
import { getPracticeName, ThemeDialog } from "./theme-dialog";
import { type UrlState, useUrl } from "./url-state";
import { usePuzzle } from "./use-puzzle";

/** The day's next puzzle that is not done, and after those, practice. */
function getNextUrl({ rules, date, tier }: Puzzle, url: UrlState): UrlState {
  if (date && !url.date && date !== dateNow()) return { rules: url.rules };
  const onward = [...TIERS.slice(TIERS.indexOf(tier)), ...TIERS];
  const next = date && onward.find((each) => getDailyAttempt(rules, date, each).state === "open");
  if (next) return { ...url, tier: next };
  return { rules: url.rules, practice: url.practice ?? "all" };
}

export function PuzzlePage(): JSX.Element {
  const t = messages();
  const [url, visitUrl] = useUrl();
  const today = dateNow();
  // Midnight does not take away an open puzzle: the player may have been thinking for minutes.
  const date = useMemo(() => url.date ?? dateNow(), [url]);
  const [dialog, setDialog] = useState<"calendar" | "themes" | "share">();
  const rules = url.rules ?? settings().rules;
  const { bank, puzzle, error } = usePuzzle(rules, date, url);
  const { practice } = url;

  const close = () => setDialog(undefined);
  const go = (next: UrlState) => {
    close();
    visitUrl({ rules: url.rules, ...next });
  };
  const tool = (icon: "calendar" | "puzzle" | "next", label: string, onClick: () => void) => (
    <Button kind="tool" icon={icon} onClick={onClick}>
      {label}
    </Button>
  );
  const header = (
    <>
      {practice && (
        <button
          type="button"
          class="chip"
          aria-haspopup="dialog"
          onClick={() => setDialog("themes")}
        >
          {getPracticeName(practice)}
          <Icon name="down" />
        </button>
      )}
      {!practice && puzzle?.date && (
        <TierChoice
          rules={puzzle.rules}
          date={puzzle.date}
          tier={url.tier ?? puzzle.tier}
          onChange={(tier) => go({ date: url.date, tier })}
        />
      )}
      <RulesSwitch
        rules={rules}
        onChange={() => go({ rules: undefined, date: url.date, practice })}
      />
    </>
  );
  const tools = practice ? (
    <>
      {tool("next", t.skip, () => go({ practice }))}
      {tool("calendar", t.daily, () => go({}))}
    </>
  ) : (
    <>
      {tool("calendar", t.calendar, () => setDialog("calendar"))}
      {tool("puzzle", t.practice, () => setDialog("themes"))}
    </>
  );

  return (
    <>
      {puzzle ? (
        <PuzzleSession
          puzzle={puzzle}
          title={practice ? t.practice : t.heading}
          caption={
            puzzle.date ? describeDay(puzzle.date, today) : `${t.practice} · ${t.tier[puzzle.tier]}`
          }
          header={header}
          tools={tools}
          onShare={() => setDialog("share")}
          onNext={() => go(getNextUrl(puzzle, url))}
        >
          {puzzle.date ? (
            <DaySummary rules={rules} date={puzzle.date} today={today} onToday={() => go({})} />
          ) : (
            <PracticeSummary rules={rules} />
          )}
          <div class="row even puzzle-more">
            <Button icon="start" href={pageLink("/today")}>
              {t.training}
            </Button>
            <Button icon="clock" href={pageLink("/rush")}>
              {t.rush}
            </Button>
          </div>
        </PuzzleSession>
      ) : (
        <Waiting header={header} error={error && t.problem[error]}>
          {error && (
            <div class="row even">
              {error === "not-downloaded" && <Button onClick={() => go(url)}>{t.tryAgain}</Button>}
              <Button onClick={() => go({})}>{t.toToday}</Button>
            </div>
          )}
        </Waiting>
      )}
      {puzzle && dialog === "share" && <ShareDialog puzzle={puzzle} onClose={close} />}
      {bank && dialog === "calendar" && (
        <CalendarDialog
          rules={rules}
          first={bank.first}
          today={today}
          chosen={date}
          onChoose={(chosen) => go(chosen === today ? {} : { date: chosen })}
          onClose={close}
        />
      )}
      {bank && dialog === "themes" && (
        <ThemeDialog
          bank={bank}
          chosen={practice}
          onChoose={(theme) => go({ practice: theme })}
          onClose={close}
        />
      )}
    </>
  );
}
