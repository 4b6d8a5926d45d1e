// Studies on the server: the one that the URL names, and one's own.
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/study";
import { listAnalyses } from "../../../features/studies/analyses.section";
import { applyNotes, matchAnalyses } from "../../../features/studies/notes";
import type { GameRecord } from "../../../features/studies/record";
import { changeStudy, listChapters, type Study } from "../../../features/studies/studies.section";
import { CoreError } from "../../../platform/core/instance";
import { describeError } from "../../../platform/network/errors";
import { ApiError, asApiError, requestWithRetry } from "../../../platform/network/http";
import { randomId } from "../../../platform/storage/section";
import { describeFailure } from "../errors";
import { type Listing, listGames, writePdn } from "../pdn";
import { openGame } from "../state/open";
import type { StudyState } from "../state/state";
import { withoutStudyName, withStudyName } from "./files";

const MAX_PUBLISHED_KILOBYTES = 256;

export interface Published {
  id: string;
  title: string;
  games: GameRecord[];
}

export function describeStudyError(error: unknown): string {
  return error instanceof CoreError
    ? describeFailure(error)
    : describeError(error, messages().errors);
}

export function getPublishedId(): string | undefined {
  return /\/s\/([\w-]+)\/?$/.exec(location.pathname)?.[1];
}

async function fetchPublished(id: string): Promise<Published> {
  const { title, pdn } = await requestWithRetry<{ title: string; pdn: string }>(`/studies/${id}`);
  const listed: Listing[] = [];
  const options = { rules: "american", encoding: "", numbering: "pdn" } as const;
  await listGames(new TextEncoder().encode(pdn), options, ({ games }) => listed.push(...games));
  return { id, title, games: listed.filter(({ start }) => start).map(withoutStudyName) };
}

/** The chapters with the reader's own notes, which outlast the author's updates. */
export function listAnnotatedChapters({ id, games }: Published): GameRecord[] {
  const analyses = matchAnalyses(id, games, listAnalyses());
  return games.map((game, index) => applyNotes(game, analyses[index]));
}

export function openPublishedChapter({ id, games }: Published, index: number): StudyState {
  const source = { kind: "published", id, game: games[index] as GameRecord } as const;
  const analysis = matchAnalyses(id, games, listAnalyses())[index];
  return { ...openGame(source, analysis), tab: "analysis", publishedIndex: index };
}

export interface Fetched {
  study?: Published;
  error?: unknown;
  retry: () => void;
}

/** The study at /s/ID, which stays cached while the tab goes elsewhere and comes back. */
export function usePublished(): Fetched {
  const id = getPublishedId();
  const [found, setFound] = useState<Omit<Fetched, "retry"> & { id: string }>();
  const isCached = id !== undefined && found?.id === id;
  useEffect(() => {
    if (!id || isCached) return;
    fetchPublished(id).then(
      (study) => setFound({ id, study }),
      (error) => setFound({ id, error }),
    );
  }, [id, isCached]);
  return { ...(isCached && found), retry: () => setFound(undefined) };
}

function isGone(error: unknown): boolean {
  return asApiError(error).status === 404;
}

/** Publishes the study, or brings its published copy up to date. */
export async function publish(study: Study): Promise<void> {
  const { name, published, time, token = randomId(24) } = study;
  const games = withStudyName(
    listChapters(study.id).map(({ game }) => game),
    name,
  );
  const body = { title: name, pdn: games.map(writePdn).join("") };
  if (new Blob([body.pdn]).size > MAX_PUBLISHED_KILOBYTES * 1024) {
    throw new ApiError(413, "study-too-large");
  }
  changeStudy(study.id, { token });
  const update = (id: string) => requestWithRetry(`/studies/${id}`, { token, body }).then(() => id);
  const create = async () => {
    const { id } = await requestWithRetry<{ id: string }>("/studies", { body: { ...body, token } });
    // If an earlier try's reply was lost, the server holds that try's text.
    return study.token ? update(id) : id;
  };
  const renew = (error: unknown) => (isGone(error) ? create() : Promise.reject(error));
  const id = await (published ? update(published.id).catch(renew) : create());
  changeStudy(study.id, { published: { id, time } });
}

/** The token stays, in case the server was wrong to say that the study is gone already. */
export async function unpublish({ id, published, token }: Study): Promise<void> {
  if (!published) return;
  await requestWithRetry(`/studies/${published.id}`, { method: "DELETE", token }).catch((error) =>
    isGone(error) ? undefined : Promise.reject(error),
  );
  changeStudy(id, { published: undefined });
}
