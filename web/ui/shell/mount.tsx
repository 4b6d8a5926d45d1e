// Starts a page: loads the core, then draws the page in place of its prerendered body.
import { type ComponentType, type JSX, render } from "preact";
import { useEffect, useLayoutEffect, useReducer, useState } from "preact/hooks";
import messages from "#locales/shell";
import { startCore } from "../../platform/core/core";
import { language } from "../../platform/i18n/language";
import { loadSiteSettings } from "../../platform/network/site-settings";
import { moveToStableOrigin } from "../../platform/network/stable-origin";
import { cacheForOffline } from "../../platform/offline/cache-site";
import { getIosMode } from "../../platform/players/home-screen";
import { awaitedRoom, savedPlayer } from "../../platform/players/player.section";
import { listProfiles, type Profile } from "../../platform/storage/profiles";
import { saveAppearance, settings } from "../../platform/storage/settings.section";
import { onChange } from "../../platform/storage/signal";
import { startStorage } from "../../platform/storage/start";
import { keepFocusWithin } from "../controls/keep-focus";
import { guardSecondTaps } from "../controls/second-tap";
import { watchDate } from "./date-watcher";
import { Notices } from "./notices";
import { type Place, Shell } from "./shell";
import { StreakLink } from "./streak-link";

function appElement(): HTMLElement {
  return document.getElementById("app") as HTMLElement;
}

/** What this page's `prepare` returned at build time. */
export function pageData<T>(): T {
  return JSON.parse(appElement().dataset.page ?? "null");
}

function matchBrowserBar(): void {
  const color = getComputedStyle(document.documentElement).getPropertyValue("--page");
  for (const meta of document.querySelectorAll("meta[name=theme-color]")) {
    meta.setAttribute("content", color);
  }
}

/** Renders the component that `load` imports, from the first time that `needed` is true. */
function OnDemand(props: {
  needed: boolean;
  load: () => Promise<ComponentType>;
}): JSX.Element | null {
  const [loaded, setLoaded] = useState<{ Component: ComponentType }>();
  useEffect(() => {
    if (props.needed)
      props.load().then(
        (Component) => setLoaded({ Component }),
        () => undefined,
      );
  }, [props.needed]);
  return loaded ? <loaded.Component /> : null;
}

function hasProfileTasks(): boolean {
  const isDue = ({ closed, offeredGuest }: Profile) => closed === "pending" || offeredGuest;
  return listProfiles().some(isDue) || (getIosMode() === "home-screen" && !savedPlayer.get().card);
}

interface RootProps {
  Page: ComponentType;
  title: (() => string) | undefined;
}

function Root({ Page, title }: RootProps): JSX.Element {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => onChange(redraw), []);

  const { theme, pieces, board, rules } = settings();
  const lang = language();
  useLayoutEffect(() => {
    document.documentElement.lang = lang;
    Object.assign(document.documentElement.dataset, { theme, pieces, board });
    saveAppearance({ theme, pieces, board });
    matchBrowserBar();
  }, [lang, theme, pieces, board]);
  const heading = title?.();
  useLayoutEffect(() => {
    if (heading) document.title = heading;
  }, [heading]);
  const framed = "framed" in appElement().dataset;
  useEffect(() => (framed ? undefined : cacheForOffline(rules)), [rules]);

  return (
    <Shell
      place={appElement().dataset.place as Place | undefined}
      framed={framed}
      status={<StreakLink />}
    >
      <Page />
      <Notices />
      <OnDemand
        needed={!framed && Boolean(savedPlayer.get().card || awaitedRoom.get())}
        load={async () => (await import("./game-watcher")).GameWatcher}
      />
      <OnDemand
        needed={!framed && hasProfileTasks()}
        load={async () => (await import("./profile-tasks")).ProfileTasks}
      />
    </Shell>
  );
}

/** The whole page draws again whenever storage or the language changes. */
export async function mountPage(Page: ComponentType, title?: () => string): Promise<void> {
  if ("tooOld" in document.documentElement.dataset) return;
  const app = appElement();
  try {
    await Promise.all([startCore(), startStorage().then(moveToStableOrigin), loadSiteSettings()]);
  } catch (error) {
    const notice = Object.assign(document.createElement("p"), { className: "notice" });
    notice.setAttribute("role", "alert");
    notice.textContent = messages().loadFailed;
    app.querySelector("main")?.prepend(notice);
    throw error;
  }
  watchDate();
  guardSecondTaps();
  keepFocusWithin(app);
  app.textContent = "";
  render(<Root Page={Page} title={title} />, app);
  app.dataset.ready = "";
}
