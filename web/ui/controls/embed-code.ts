import { formatQuery, type Query } from "../../platform/links";
import { type KnownHost, publicUrl } from "../../platform/network/host";

/** HTML that puts a game or a puzzle in another site's page. */
export function embedCode(host: KnownHost, query: Query): string {
  const search = formatQuery(query).replace(/^\??/, "?");
  // A URL holds no quote or bracket, so only its ampersands need escaping.
  const url = (publicUrl(host, "/embed") + search).replace(/&/g, "&amp;");
  return `<iframe src="${url}" title="Makhos" width="400" height="580" style="border:0;max-width:100%"></iframe>`;
}
