// What follows a change of profile, on whichever page opens: finishing sign-outs, offering the
// guest's progress, and signing a new home-screen app in. It loads only when one of them is due.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/profiles";
import { pageLink } from "../../platform/links";
import { adoptGuest, finishSignOuts, signIn } from "../../platform/players/account";
import { getIosMode, takeHandoffCode } from "../../platform/players/home-screen";
import { nameOf, savedPlayer } from "../../platform/players/player.section";
import { getProfile, pageProfile, saveProfile } from "../../platform/storage/profiles";
import { Button } from "../controls/button";
import { Dialog } from "../controls/dialog";
import { notify } from "./notices";

function GuestOffer({ guest, name }: { guest: string; name: string }): JSX.Element {
  const t = messages().guest;
  const close = () => saveProfile({ id: pageProfile, offeredGuest: undefined });
  const adopt = async () => {
    await adoptGuest(guest);
    close();
    notify(t.added);
  };
  return (
    <Dialog title={t.title} onClose={close}>
      <p>{t.question({ name })}</p>
      <div class="row even">
        <Button onClick={close}>{t.decline}</Button>
        <Button kind="primary" onClick={adopt}>
          {t.accept}
        </Button>
      </div>
    </Dialog>
  );
}

function HomeScreenWelcome(): JSX.Element | null {
  const t = messages().homeScreen;
  const [needsCode, setNeedsCode] = useState(false);
  useEffect(() => {
    const code = takeHandoffCode();
    if (code) signIn(code, { url: location.pathname }).catch(() => setNeedsCode(true));
    else setNeedsCode(true);
  }, []);
  const close = () => saveProfile({ id: pageProfile, welcomed: true });
  return needsCode ? (
    <Dialog title={t.welcome} onClose={close}>
      <p>{t.separate}</p>
      <div class="row even">
        <Button onClick={close}>{t.startNew}</Button>
        <Button kind="primary" href={pageLink("/me")} onClick={close}>
          {t.enterCode}
        </Button>
      </div>
    </Dialog>
  ) : null;
}

export function ProfileTasks(): JSX.Element | null {
  useEffect(() => {
    finishSignOuts();
    addEventListener("online", finishSignOuts);
    return () => removeEventListener("online", finishSignOuts);
  }, []);
  const { offeredGuest, label, welcomed } = getProfile(pageProfile) ?? {};
  const { card } = savedPlayer.get();
  if (card && offeredGuest) return <GuestOffer guest={offeredGuest} name={label ?? nameOf(card)} />;
  return !card && !welcomed && getIosMode() === "home-screen" ? <HomeScreenWelcome /> : null;
}
