// The guide, for either rule set.
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/guide";
import { DIAGRAMS } from "../../features/lessons/diagrams";
import { LearnTabs } from "../../features/lessons/learn-tabs";
import { getCourseLink, lessonLink } from "../../features/lessons/links";
import type { Rules } from "../../platform/core/types";
import { Face } from "../../ui/art/face";
import type { FigureProps } from "./figure";
import { Differences, getDrawCount, Invitation, Topic, WhereToStart } from "./parts";

const FIRST_LESSONS = { american: "move", thai: "thai-men" };
/** The teacher among the characters. */
const GUIDE_LEVEL = 7;

function AmericanTopics(): JSX.Element {
  const t = messages().american;
  const getFigure = (name: keyof typeof DIAGRAMS.american, lesson: string): FigureProps => ({
    rules: "american",
    scene: DIAGRAMS.american[name],
    caption: t.captions[name],
    lesson,
  });
  return (
    <>
      <Topic {...t.board} figure={getFigure("start", "move")} />
      <Topic {...t.moving} figure={getFigure("step", "move")} />
      <Topic {...t.capturing} figure={getFigure("capture", "capture")} />
      <Topic {...t.jumpingOn} figure={getFigure("multiJump", "multi-jump")} />
      <Topic {...t.crowning} figure={getFigure("crowning", "crowning")} />
      <Topic {...t.kings} figure={getFigure("king", "king")} />
      <Topic
        {...t.ending}
        values={getDrawCount("american")}
        figure={getFigure("block", "win-by-block")}
      />
      <h2 class="guide-part">{t.tipsHeading}</h2>
      <Topic level="h3" {...t.center} figure={getFigure("center", "center")} />
      <Topic level="h3" {...t.support} figure={getFigure("support", "support")} />
      <Topic level="h3" {...t.trade} figure={getFigure("trade", "trade")} />
      <Topic level="h3" {...t.backRow} figure={getFigure("backRow", "back-row")} />
    </>
  );
}

function ThaiTopics(): JSX.Element {
  const t = messages().thai;
  const getFigure = (name: keyof typeof DIAGRAMS.thai, lesson: string): FigureProps => ({
    rules: "thai",
    scene: DIAGRAMS.thai[name],
    caption: t.captions[name],
    lesson,
  });
  return (
    <>
      <Topic {...t.men} figure={getFigure("thaiStart", "thai-men")} />
      <Topic {...t.capturing} figure={getFigure("thaiCapture", "thai-multi-jump")} />
      <Topic {...t.flying} figure={getFigure("flight", "flying-king")} />
      <Topic {...t.landing} figure={getFigure("landing", "landing-square")} />
      <Topic {...t.turning} figure={getFigure("turnBack", "turning-back")} />
      <Topic {...t.draws} values={getDrawCount("thai")} />
      <h2 class="guide-part">{t.tipsHeading}</h2>
      <Topic level="h3" {...t.bait} figure={getFigure("bait", "king-bait")} />
      <Topic level="h3" {...t.support} figure={getFigure("thaiSupport", "thai-support")} />
      <Topic level="h3" {...t.backRow} figure={getFigure("thaiBackRow", "thai-back-row")} />
    </>
  );
}

/** `children` is the rules switch, which the prerendered page lacks. */
export function Guide({
  rules,
  children,
}: {
  rules: Rules;
  children?: ComponentChildren;
}): JSX.Element {
  const t = messages();
  return (
    <article class="column guide">
      <LearnTabs current="guide" />
      <header class="hero">
        <Face level={GUIDE_LEVEL} mood="happy" />
        <h1>{t[rules].title}</h1>
        <p class="hero-row">{t[rules].lead}</p>
        <div class="hero-row guide-switch">{children}</div>
      </header>
      <Invitation text={t.byDoing} action={t.toLessons} href={lessonLink(FIRST_LESSONS[rules])} />
      {rules === "thai" ? <ThaiTopics /> : <AmericanTopics />}
      <Differences other={rules === "thai" ? "american" : "thai"} />
      <WhereToStart rules={rules} lessons={getCourseLink(rules)} />
    </article>
  );
}
