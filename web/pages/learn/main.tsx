import "../../features/lessons/learn-tabs.css";
import "./learn.css";
import type { JSX } from "preact";
import messages from "#locales/guide";
import { isRules, type Rules } from "../../platform/core/types";
import { link, pageLink } from "../../platform/links";
import { replaceUrl } from "../../platform/storage/history";
import { settings } from "../../platform/storage/settings.section";
import { signalChange } from "../../platform/storage/signal";
import { RulesSwitch } from "../../ui/controls/rules-switch";
import { mountPage } from "../../ui/shell/mount";
import { Guide } from "./guide";
import { ARTICLE_PATHS } from "./parts";

/** The player's choice, unless the URL names a rule set. */
function getShownRules(): Rules {
  if (location.pathname.startsWith(link(ARTICLE_PATHS.thai))) return "thai";
  const named = new URLSearchParams(location.search).get("rules");
  return isRules(named) ? named : settings().rules;
}

function followChoice(): void {
  replaceUrl(pageLink("/learn"));
  signalChange();
}

function Page(): JSX.Element {
  const rules = getShownRules();
  return (
    <Guide rules={rules}>
      <RulesSwitch rules={rules} onChange={followChoice} />
    </Guide>
  );
}

mountPage(Page, () => messages()[getShownRules()].title);
