import type { JSX } from "preact";
import type { Expiry } from "#api/types";
import messages from "#locales/network";
import { formatDate } from "../../platform/i18n/language";
import { useFetched } from "../../platform/network/use-fetched";

interface Props {
  /** The API path of what expires, such as "/me" or "/tournaments/ID". */
  path: string;
  token?: string | undefined;
}

/** Tells an owner when the server will delete what is theirs, unless it is used again. */
export function ExpiryNote({ path, token }: Props): JSX.Element | null {
  const { value } = useFetched<Expiry>(`${path}/expiry`, { token });
  if (!value) return null;
  const t = messages();
  const date = formatDate(value.expiresAt, { dateStyle: "long" });
  return (
    <p class="muted">{path === "/me" ? t.playerExpiresOn({ date }) : t.expiresOn({ date })}</p>
  );
}
