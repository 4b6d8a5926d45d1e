import "../../features/lessons/learn-tabs.css";
import "./progress.css";
import type { JSX } from "preact";
import messages from "#locales/progress";
import { LearnTabs } from "../../features/lessons/learn-tabs";
import { BadgeShelf } from "../../features/progress/badge-views";
import { Week } from "../../features/progress/week";
import { pageLink } from "../../platform/links";
import { settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { RulesSwitch } from "../../ui/controls/rules-switch";
import { mountPage } from "../../ui/shell/mount";
import { StorageSafety } from "../../ui/shell/storage-safety";
import { Habits } from "./habits";
import { Improved } from "./improved";

function Page(): JSX.Element {
  const t = messages();
  const { rules } = settings();
  return (
    <div class="column stack">
      <LearnTabs current="progress" />
      <header class="hero">
        <h1>{t.heading}</h1>
        <RulesSwitch />
        <Week />
        <div class="hero-row big-action">
          <Button icon="start" href={pageLink("/today")}>
            {t.training}
          </Button>
        </div>
      </header>
      <Improved rules={rules} />
      <Habits rules={rules} />
      <BadgeShelf />
      <StorageSafety />
    </div>
  );
}

mountPage(Page, () => messages().title);
