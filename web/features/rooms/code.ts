// A room's code as people type and read it. The server is the judge of which codes exist.
const CODE = /^[0-9A-Z]{8}$/;

/** Takes either case, spaces and dashes, or a whole link to the room. */
export function readCode(text: string): string | undefined {
  const typed = /\/r\/([^/?#]+)/.exec(text)?.[1] ?? text;
  const code = typed
    .normalize("NFKC")
    .replace(/%20|[\s\p{Pd}\p{Cf}]/gu, "")
    .toUpperCase();
  return CODE.test(code) ? code : undefined;
}

export function showCode(code: string): string {
  return `${code.slice(0, 4)}-${code.slice(4)}`;
}
