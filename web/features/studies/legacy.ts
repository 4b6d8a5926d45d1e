// Version 1 of the `studies` section held studies, chapters and analyses in one value.
import * as v from "valibot";
import { isRecord } from "../../platform/storage/section";
import { REVISION_FIELDS, type Revision } from "./revision";

export interface LegacyChapter extends Revision {
  /** Null for an analysis in no study. */
  study: string | null;
  /** What it was made from: a past game, or a game's content as JSON. */
  origin?: string | undefined;
}

const LEGACY_CHAPTERS = v.array(
  v.object({ ...REVISION_FIELDS, study: v.nullable(v.string()), origin: v.optional(v.string()) }),
);

/** In each study's order. Empty for later versions. Throws for damaged data. */
export function readLegacyChapters(data: unknown, version: number): LegacyChapter[] {
  return version === 1 ? v.parse(LEGACY_CHAPTERS, isRecord(data) && data.chapters) : [];
}
