import type { JSX } from "preact";
import messages from "#locales/lessons";
import { getArticleLink } from "./links";

const PATHS = { lessons: "/learn/lessons", guide: "/learn", progress: "/progress" };
export type Tab = keyof typeof PATHS;

export function LearnTabs({ current }: { current: Tab }): JSX.Element {
  const t = messages().tabs;
  return (
    <nav class="learn-tabs" aria-label={t.label}>
      {(Object.keys(PATHS) as Tab[]).map((tab) => (
        <a key={tab} href={getArticleLink(PATHS[tab])} aria-current={tab === current && "page"}>
          {t[tab]}
        </a>
      ))}
    </nav>
  );
}
