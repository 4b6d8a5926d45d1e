// Prepares Safari on iOS for "Add to Home Screen": uploads the profile, and makes a sign-in code.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/profiles";
import { storeHandoffCode } from "../../platform/players/home-screen";
import { callAsMe, ensurePlayer } from "../../platform/players/me";
import { session } from "../../platform/players/player.section";
import { syncNow } from "../../platform/players/sync";
import { Dialog } from "../controls/dialog";

async function prepareHandoff(): Promise<string> {
  await ensurePlayer();
  await syncNow("all");
  if (session().syncError) throw session().syncError;
  const link = await callAsMe<{ code: string; expiresIn: number }>("/me/link", { body: {} });
  storeHandoffCode(link.code, link.expiresIn);
  return link.code;
}

export function HomeScreenDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const t = messages().homeScreen;
  const [code, setCode] = useState<string | null>();
  useEffect(() => {
    prepareHandoff().then(setCode, () => setCode(null));
  }, []);
  return (
    <Dialog title={t.add} onClose={onClose}>
      <div class="stack" role="status">
        {code === undefined && <p class="muted">{t.preparing}</p>}
        {code === null && <p class="notice">{t.failed}</p>}
        {code && <p>{t.steps}</p>}
        {code && <p class="notice">{t.code({ code })}</p>}
      </div>
    </Dialog>
  );
}
