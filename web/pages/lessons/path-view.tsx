// The path of a rule set as one road, with where the player is and what is next.
import "../../features/progress/progress.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import course from "#locales/course";
import messages from "#locales/lessons";
import terms from "#locales/terms";
import themeMessages from "#locales/themes";
import { lessonTitle } from "../../features/lessons/chapters";
import { LearnTabs } from "../../features/lessons/learn-tabs";
import { getCourseLink, lessonLink } from "../../features/lessons/links";
import { buildPath, findNextStop, PUZZLE_SET_SIZE, type Stop } from "../../features/progress/path";
import { RULES, type Rules } from "../../platform/core/types";
import { characterName } from "../../platform/i18n/levels";
import { pageLink, playLink } from "../../platform/links";
import { replaceUrl } from "../../platform/storage/history";
import { settings } from "../../platform/storage/settings.section";
import { Face } from "../../ui/art/face";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { RulesSwitch } from "../../ui/controls/rules-switch";

/** The horizontal positions of successive stops, in percent. lessons.css has the same cycle. */
const BENDS = [14, 26, 38, 26];

/** The URL may name a rule set, since a lesson can be opened without choosing its rules. */
function useCourseRules(): [Rules, (rules: Rules) => void] {
  const [named, setNamed] = useState(() => new URLSearchParams(location.search).get("rules"));
  const show = (rules: Rules) => {
    replaceUrl(getCourseLink(rules));
    setNamed(rules);
  };
  return [RULES.find((rules) => rules === named) ?? settings().rules, show];
}

interface StopLabel {
  href: string;
  title: string;
  detail?: string;
  image: JSX.Element;
}

function describeStop(rules: Rules, stop: Stop): StopLabel {
  if (stop.kind === "lesson") {
    return { href: lessonLink(stop.id), title: lessonTitle(stop.id), image: <Icon name="learn" /> };
  }
  if (stop.kind === "puzzles") {
    return {
      href: pageLink("/puzzle", { rules, practice: stop.theme }),
      title: themeMessages().theme[stop.theme].name,
      detail: messages().puzzleSet({ done: stop.solvedCount, all: PUZZLE_SET_SIZE }),
      image: <Icon name="puzzle" />,
    };
  }
  const { level } = stop;
  return {
    href: playLink({ rules, level }),
    title: characterName(level),
    detail: terms().level({ level }),
    image: <Face level={level} />,
  };
}

function Road({ stopCount }: { stopCount: number }): JSX.Element {
  const getX = (index: number) => BENDS[index % BENDS.length];
  const curves = Array.from({ length: stopCount - 1 }, (_, index) => {
    const [from, to] = [getX(index), getX(index + 1)];
    return `C${from} ${index + 1} ${to} ${index + 1} ${to} ${index + 1.5}`;
  });
  return (
    <svg viewBox={`0 0 100 ${stopCount}`} preserveAspectRatio="none" aria-hidden="true">
      <path d={`M${getX(0)} 0.5${curves.join("")}`} />
    </svg>
  );
}

function StopLink(props: { rules: Rules; stop: Stop; isNext: boolean }): JSX.Element {
  const t = messages();
  const { rules, stop, isNext } = props;
  const { href, title, detail, image } = describeStop(rules, stop);
  return (
    <li class={stop.done ? "done" : undefined}>
      <a href={href} aria-current={isNext && "step"}>
        <span class={`token ${stop.kind}`}>
          {image}
          {stop.done && <Icon name="check" />}
        </span>
        <span class="stop-text">
          {isNext && <span class="stop-here">{t.youAreHere}</span>} <b>{title}</b>{" "}
          {detail && <span class="muted">{detail}</span>}
          {stop.done && <span class="visually-hidden">, {t.finished}</span>}
        </span>
      </a>
    </li>
  );
}

export function PathView({ notice }: { notice: string | undefined }): JSX.Element {
  const t = messages();
  const [rules, show] = useCourseRules();
  const path = buildPath(rules);
  const stops = path.flatMap((stage) => stage.stops);
  const done = stops.filter((stop) => stop.done).length;
  const next = findNextStop(rules, path);
  const nextLabel = next && describeStop(rules, next);
  return (
    <div class="column stack">
      <LearnTabs current="lessons" />
      {notice && <p class="notice">{notice}</p>}
      <header class="hero">
        <h1>{t.heading}</h1>
        <RulesSwitch rules={rules} onChange={show} />
        <div class="hero-row">
          {done > 0 ? t.progress({ done, all: stops.length }) : t.lead}
          {done > 0 && <progress value={done} max={stops.length} aria-label={t.heading} />}
        </div>
        {nextLabel && (
          <div class="hero-row big-action">
            <Button icon="start" href={nextLabel.href}>
              {t.resume({ title: nextLabel.title })}
            </Button>
          </div>
        )}
      </header>
      {path.map((stage, index) => (
        <section key={stage.chapter} class="path-stage">
          <h2>
            <span>{index + 1}</span> {course().chapters[stage.chapter]}
          </h2>
          <div class="road">
            <Road stopCount={stage.stops.length} />
            <ol>
              {stage.stops.map((stop, key) => (
                <StopLink key={key} rules={rules} stop={stop} isNext={stop === next} />
              ))}
            </ol>
          </div>
        </section>
      ))}
    </div>
  );
}
