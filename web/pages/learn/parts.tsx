// The parts of the guide.
import type { JSX } from "preact";
import messages from "#locales/guide";
import { getArticleLink } from "../../features/lessons/links";
import { ruleSet } from "../../platform/core/facts";
import { RULES, type RuleSet, type Rules } from "../../platform/core/types";
import { say } from "../../platform/i18n/messages";
import { pageLink, playLink } from "../../platform/links";
import { Icon, type IconName } from "../../ui/controls/icon";
import { Figure, type FigureProps } from "./figure";

export const ARTICLE_PATHS: Record<Rules, string> = { american: "/learn", thai: "/learn/thai" };

interface TopicProps {
  heading: string;
  text: Parameters<typeof say>[0][];
  /** For the paragraphs that take values. */
  values?: object;
  figure?: FigureProps;
  level?: "h2" | "h3";
}

export function Topic({
  heading,
  text,
  values,
  figure,
  level: Heading = "h2",
}: TopicProps): JSX.Element {
  return (
    <section class="guide-topic">
      <div>
        <Heading>{heading}</Heading>
        {text.map((paragraph) => (
          <p key={paragraph}>{say(paragraph, values)}</p>
        ))}
      </div>
      {figure && <Figure {...figure} />}
    </section>
  );
}

export function getDrawCount(rules: Rules): { moves: number; plies: number } {
  const plies = ruleSet(rules).noProgressPlies;
  return { moves: plies / 2, plies };
}

export function Differences({ other }: { other: Rules }): JSX.Element {
  const t = messages().differences;
  const rows: [string, (set: RuleSet) => string | number][] = [
    [t.men, (set) => set.men],
    [t.kingMoves, (set) => (set.flyingKings ? t.anyDistance : t.oneSquare)],
    [t.kingCaptures, (set) => (set.flyingKings ? t.fromAfar : t.adjacent)],
    [t.noProgress, (set) => t.moves(getDrawCount(set.name))],
  ];
  return (
    <section class="card guide-differences">
      <h2>{t.heading}</h2>
      <p>{t.lead}</p>
      <table>
        <thead>
          <tr>
            {[t.feature, ...RULES.map((rules) => t.name[rules])].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, value]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {RULES.map((rules) => (
                <td key={rules}>{value(ruleSet(rules))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <a href={getArticleLink(ARTICLE_PATHS[other], other)}>{t.read[other]}</a>
    </section>
  );
}

export function WhereToStart({ rules, lessons }: { rules: Rules; lessons: string }): JSX.Element {
  const t = messages().start;
  const ways: [IconName, string, string[]][] = [
    ["play", playLink({ rules, level: 1 }), t.level],
    ["learn", lessons, t.lessons],
    ["friend", pageLink("/friend"), t.friend],
    ["puzzle", pageLink("/puzzle"), t.puzzle],
  ];
  return (
    <section class="guide-start">
      <h2>{t.heading}</h2>
      {ways.map(([icon, href, [name, detail]]) => (
        <a key={icon} class="card" href={href}>
          <Icon name={icon} />
          <span>
            <strong>{name}</strong>
            <span class="muted">{detail}</span>
          </span>
        </a>
      ))}
    </section>
  );
}

export function Invitation(props: { text: string; action: string; href: string }): JSX.Element {
  return (
    <p class="notice good guide-invitation">
      {props.text} <a href={props.href}>{props.action}</a>
    </p>
  );
}
