import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import messages from "#locales/settings";
import { pageLink } from "../../platform/links";
import { installOffer } from "../../platform/offline/register";
import { importProgressFile } from "../../platform/players/account";
import { getIosMode } from "../../platform/players/home-screen";
import { nameOf, ownCard } from "../../platform/players/player.section";
import { today } from "../../platform/puzzles/dates";
import { eraseProfile } from "../../platform/storage/erase";
import { pageProfile, saveProfile, switchProfile } from "../../platform/storage/profiles";
import { changeSettings, settings } from "../../platform/storage/settings.section";
import { exportProgress, MAX_IMPORT_BYTES } from "../../platform/storage/transfer";
import { Button } from "../controls/button";
import { Choice, Toggle } from "../controls/choice";
import { Confirm, Dialog } from "../controls/dialog";
import { Image } from "../controls/picture";
import { saveFile } from "../controls/save-file";
import { HomeScreenDialog } from "./home-screen-dialog";
import { LanguageSwitch } from "./language-switch";
import { StorageSafety } from "./storage-safety";

function Progress(): JSX.Element {
  const t = messages();
  const picker = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  const [clearing, setClearing] = useState(false);

  const save = () => saveFile(`makhos-${today()}.json`, exportProgress(), "application/json");
  const load = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    const text = file.size > MAX_IMPORT_BYTES ? "" : await file.text().catch(() => "");
    const error = await importProgressFile(text);
    setOutcome(error ? t.importError[error] : t.imported);
    input.value = "";
  };
  // The reload also discards what open pages hold in memory, which they would otherwise save again.
  const clear = async () => {
    await eraseProfile(pageProfile);
    saveProfile({ id: pageProfile });
    await switchProfile(pageProfile, pageLink("/"));
  };

  return (
    <section class="stack divided">
      <div>
        <h3>{t.progress}</h3>
        <p class="muted">{ownCard() ? t.progressSynced : t.progressNote}</p>
      </div>
      <StorageSafety />
      <div class="row even">
        <Button icon="download" onClick={save}>
          {t.export}
        </Button>
        <Button icon="upload" onClick={() => picker.current?.click()}>
          {t.import}
        </Button>
        <Button icon="trash" onClick={() => setClearing(true)}>
          {t.clear}
        </Button>
      </div>
      <input ref={picker} type="file" hidden onChange={(event) => load(event.currentTarget)} />
      <div role="status">{outcome && <p class="notice">{outcome}</p>}</div>
      {clearing && (
        <Confirm
          title={t.clearTitle}
          action={t.clearConfirm}
          onConfirm={clear}
          onClose={() => setClearing(false)}
        >
          {t.clearNote} {ownCard() && t.clearPlayer}
        </Confirm>
      )}
    </section>
  );
}

function OwnPlaces(): JSX.Element {
  const card = ownCard();
  return (
    <div class="row even">
      <Button href={pageLink("/me")}>
        <Image card={card} />
        {card ? nameOf(card) : messages().signIn}
      </Button>
      <Button icon="review" href={pageLink("/progress")}>
        {messages().yourProgress}
      </Button>
    </div>
  );
}

export function SettingsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const t = messages();
  const { theme, pieces, sound, numbers, numbering, premoves, autoCapture } = settings();
  const install = installOffer();
  const [addingToHomeScreen, setAddingToHomeScreen] = useState(false);
  return (
    <Dialog title={t.title} onClose={onClose}>
      <OwnPlaces />
      <LanguageSwitch />
      <Choice
        label={t.theme}
        options={t.themes}
        value={theme}
        onChange={(theme) => changeSettings({ theme })}
      />
      <Choice
        label={t.pieces}
        options={t.pieceSets}
        value={pieces as keyof typeof t.pieceSets}
        onChange={(pieces) => changeSettings({ pieces })}
      />
      <div>
        <Toggle
          label={t.playful}
          checked={settings().playful}
          onChange={(playful) => changeSettings({ playful })}
        />
        <Toggle label={t.sound} checked={sound} onChange={(sound) => changeSettings({ sound })} />
        <Toggle
          label={t.numbers}
          checked={numbers}
          onChange={(numbers) => changeSettings({ numbers })}
        />
        <Toggle
          label={t.premoves}
          checked={premoves}
          onChange={(premoves) => changeSettings({ premoves })}
        />
        <Toggle
          label={t.autoCapture}
          checked={autoCapture}
          onChange={(autoCapture) => changeSettings({ autoCapture })}
        />
      </div>
      <Choice
        label={t.numbering}
        options={t.numberings}
        value={numbering}
        onChange={(numbering) => changeSettings({ numbering })}
      />
      {install && (
        <Button icon="download" onClick={install}>
          {t.install}
        </Button>
      )}
      {getIosMode() === "safari" && (
        <Button icon="plus" onClick={() => setAddingToHomeScreen(true)}>
          {t.addToHomeScreen}
        </Button>
      )}
      {addingToHomeScreen && <HomeScreenDialog onClose={() => setAddingToHomeScreen(false)} />}
      <Progress />
    </Dialog>
  );
}
