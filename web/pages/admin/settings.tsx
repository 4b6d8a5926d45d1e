// Each control saves as it changes.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/admin";
import terms from "#locales/terms";
import { callAsHost, FetchError, useHostData } from "../../features/host/session";
import { reportError } from "../../features/players/actions";
import { LANGUAGES, nameOfLanguage } from "../../platform/i18n/language";
import { sharedLink, useHost } from "../../platform/network/host";
import { refreshSiteSettings } from "../../platform/network/site-settings";
import { Button } from "../../ui/controls/button";
import { Choice, Toggle } from "../../ui/controls/choice";
import { CopyField } from "../../ui/controls/copy-field";
import { Confirm } from "../../ui/controls/dialog";
import { QrCode } from "../../ui/controls/qr";
import { notify } from "../../ui/shell/notices";

const LEVELS = Array.from({ length: 12 }, (_, index) => index + 1);
const MAX_BOT_COUNT = 6;

interface Settings {
  name: string;
  language: string;
  rules: string;
  bots: number[];
  botsFixed: boolean;
  membersOnly: boolean;
  memberCode: string | null;
}

interface PartProps {
  settings: Settings;
  save: (change: Partial<Settings>) => void;
}

function Identity({ settings, save }: PartProps): JSX.Element {
  const t = messages().settings;
  const [name, setName] = useState(settings.name);
  const submit = (event: Event) => {
    event.preventDefault();
    save({ name });
  };
  const languages = Object.fromEntries(LANGUAGES.map((code) => [code, nameOfLanguage(code)]));
  return (
    <section class="card stack">
      <form class="field-and-button" onSubmit={submit}>
        <label class="labelled">
          {t.name}
          <input
            class="field"
            maxLength={30}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <Button type="submit">{t.save}</Button>
      </form>
      <Choice<string>
        label={t.language}
        options={{ "": t.deviceLanguage, ...languages }}
        value={settings.language}
        onChange={(language) => save({ language })}
      />
      <Choice<string>
        label={t.rules}
        options={terms().rulesShort}
        value={settings.rules || "american"}
        onChange={(rules) => save({ rules })}
      />
    </section>
  );
}

function Bots({ settings: { bots, botsFixed }, save }: PartProps): JSX.Element {
  const t = messages().settings;
  const toggle = (level: number) =>
    save({ bots: bots.includes(level) ? bots.filter((each) => each !== level) : [...bots, level] });
  return (
    <section class="card stack">
      <h2>{t.bots}</h2>
      <p class="muted">{botsFixed ? t.botsFixed : t.botsHint}</p>
      <div class="admin-levels">
        {LEVELS.map((level) => (
          <button
            key={level}
            type="button"
            class={bots.includes(level) ? "button primary" : "button plain"}
            aria-pressed={bots.includes(level)}
            disabled={botsFixed || (bots.length >= MAX_BOT_COUNT && !bots.includes(level))}
            onClick={() => toggle(level)}
          >
            {level}
          </button>
        ))}
      </div>
    </section>
  );
}

function Membership({ settings: { membersOnly, memberCode }, save }: PartProps): JSX.Element {
  const t = messages().settings;
  const host = useHost();
  const [isConfirming, setConfirming] = useState(false);
  const url = sharedLink(host, `/join#${memberCode}`);
  return (
    <section class="card stack">
      <Toggle label={t.membersOnly} checked={membersOnly} onChange={() => setConfirming(true)} />
      <p class="muted">{t.membersHint}</p>
      {memberCode && (
        <>
          <div class="scan">
            <QrCode text={url} label={t.memberLink} />
            <p class="room-code">{memberCode.replace(/^..../, "$&-")}</p>
          </div>
          <CopyField label={t.memberLink} text={url} />
        </>
      )}
      {isConfirming && (
        <Confirm
          title={t.membersOnly}
          action={membersOnly ? t.open : t.close}
          onConfirm={() => save({ membersOnly: !membersOnly })}
          onClose={() => setConfirming(false)}
        >
          {membersOnly ? t.openWarning : t.closeWarning}
        </Confirm>
      )}
    </section>
  );
}

export function SiteSettings(): JSX.Element {
  const { value, error } = useHostData<Settings>("/settings");
  const [saved, setSaved] = useState<Settings>();
  const settings = saved ?? value;
  if (!settings) return <FetchError error={error} />;
  const save = (change: Partial<Settings>) => {
    // Shown at once, so that a quick second change builds on the first.
    setSaved({ ...settings, ...change });
    callAsHost<Settings>("/settings", { body: change }).then(
      (reply) => {
        setSaved(reply);
        notify(messages().settings.saved);
        refreshSiteSettings().catch(() => undefined);
      },
      (failure) => {
        setSaved(settings);
        reportError(failure);
      },
    );
  };
  return (
    <>
      <Identity settings={settings} save={save} />
      <Bots settings={settings} save={save} />
      <Membership settings={settings} save={save} />
    </>
  );
}
