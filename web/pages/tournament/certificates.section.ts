// What the organiser last chose for certificates.
import * as v from "valibot";
import { defineSection, readWith } from "../../platform/storage/section";

export interface CertificateOptions {
  prizeCount: number;
  forEveryone: boolean;
  issuer: string;
  signer: string;
}

export const certificateOptions = defineSection<CertificateOptions>({
  name: "certificates",
  version: 1,
  initial: { prizeCount: 3, forEveryone: true, issuer: "", signer: "" },
  read: readWith<CertificateOptions>(
    v.object({
      prizeCount: v.number(),
      forEveryone: v.boolean(),
      issuer: v.string(),
      signer: v.string(),
    }),
  ),
  merge: (mine, theirs) => (mine.issuer || mine.signer ? mine : theirs),
});
