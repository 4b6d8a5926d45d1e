import messages from "#locales/network";
import { say } from "../i18n/messages";
import { asApiError } from "./http";

type Sentences = Readonly<Record<string, Parameters<typeof say>[0]>>;

/** Why a request failed: the area's own sentence for the server's code, or else a general one. */
export function describeError(caught: unknown, own: Sentences = {}, otherwise?: string): string {
  const { status, code, values } = asApiError(caught);
  const t = messages();
  const known = own[code];
  if (known) return say(known, values);
  if (status === 0) return t.unreachable;
  if (status === 507) return code === "site-full" ? t.siteFull : t.quotaExceeded;
  if (code === "removed") return t.removed;
  if (status === 429) return t.busy;
  return status >= 500 ? t.unavailable : (otherwise ?? t.refused({ code }));
}
