// What surrounds every page: the name, the five places, the language switch and one's picture.
import type { ComponentChildren, ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/shell";
import type { Language } from "../../platform/i18n/language";
import { isAt, pageLink } from "../../platform/links";
import { ownCard, session } from "../../platform/players/player.section";
import { settings } from "../../platform/storage/settings.section";
import { getSiteSettings } from "../../platform/storage/site-settings";
import { Medal } from "../art/medal";
import { Icon } from "../controls/icon";
import { Image } from "../controls/picture";
import { LanguageSwitch } from "./language-switch";
import { notify } from "./notices";

const NAV_ITEMS = {
  play: "/",
  people: "/online",
  puzzle: "/puzzle",
  learn: "/learn",
  study: "/study",
} as const;
export type Place = keyof typeof NAV_ITEMS;

/** With JavaScript, Learn opens on the path. The guide reads without it. */
const PATH_URL = "/learn/lessons";

interface ShellProps {
  place: Place | undefined;
  /** In a frame there is only the page. */
  framed?: boolean | undefined;
  /** Given when prerendering, so that the switch works without JavaScript. */
  languageLink?: (language: Language) => string;
  /** Stands before the picture in the header. */
  status?: ComponentChildren;
  children: ComponentChildren;
}

function SettingsButton(): JSX.Element {
  const [open, setOpen] = useState<{ Dialog: ComponentType<{ onClose: () => void }> }>();
  const { picture } = settings();
  // Loaded on demand, since import and export bring in every page's storage.
  const show = () =>
    import("./settings-dialog").then(
      ({ SettingsDialog }) => setOpen({ Dialog: SettingsDialog }),
      () => notify(messages().loadFailed),
    );
  return (
    <>
      <button
        type="button"
        class="icon-button"
        aria-label={messages().settings}
        title={messages().settings}
        onClick={show}
      >
        {picture === "own" ? <Image card={ownCard()} /> : <Medal icon={picture} />}
      </button>
      {open && <open.Dialog onClose={() => setOpen(undefined)} />}
    </>
  );
}

function isCalled(): boolean {
  const { me } = session();
  const challenged = me?.challenges.some(({ to }) => to?.id === me.id);
  const due = me?.playing.some(({ room, yourTurn }) => yourTurn !== false && !isAt(`/r/${room}`));
  return Boolean(challenged || due || me?.ended.length || me?.alert?.seek);
}

export function Shell({ place, framed, languageLink, status, children }: ShellProps): JSX.Element {
  const t = messages();
  if (framed) return <main class="framed">{children}</main>;
  return (
    <div class="shell">
      <header
        class="site-header"
        data-language-chosen={settings().language !== "auto" || undefined}
      >
        <a class="brand" href={pageLink("/")}>
          <span class="piece red-king" />
          <span class="brand-name">{getSiteSettings().name ?? t.name}</span>
        </a>
        <LanguageSwitch {...(languageLink && { languageLink })} />
        {status}
        <SettingsButton />
      </header>
      <nav class="site-nav" aria-label={t.places}>
        {(Object.keys(NAV_ITEMS) as Place[]).map((each) => (
          <a
            key={each}
            href={pageLink(each === "learn" && !languageLink ? PATH_URL : NAV_ITEMS[each])}
            aria-current={each === place && "page"}
          >
            <Icon name={each === "people" ? "friend" : each} />
            {t.place[each]}
            {each === "people" && isCalled() && (
              <span class="called" role="img" aria-label={t.called} />
            )}
          </a>
        ))}
      </nav>
      <main>{children}</main>
    </div>
  );
}
