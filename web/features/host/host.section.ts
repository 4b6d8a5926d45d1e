import * as v from "valibot";
import { defineSection, readWith } from "../../platform/storage/section";

interface HostSession {
  token: string | null;
}

/** The token of the host's session. It is neither exported nor synced. */
export const hostSession = defineSection<HostSession>({
  name: "host-session",
  version: 1,
  initial: { token: null },
  read: readWith<HostSession>(v.object({ token: v.nullable(v.string()) })),
  merge: (mine) => mine,
  redact: () => undefined,
});
