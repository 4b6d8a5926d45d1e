// The system's Chromium: $CHROMIUM, or the one on the PATH.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The headless shell is the same engine without the window, and takes half the processor time.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"];

function findChromium() {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const paths = NAMES.flatMap((name) => directories.map((directory) => join(directory, name)));
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on the PATH: install it, or set CHROMIUM");
  return found;
}

/** A name for loopback that browsers treat as plain, insecure http. */
export const PLAIN_HTTP_HOST = "makhos.test";

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? findChromium(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    `--host-resolver-rules=MAP ${PLAIN_HTTP_HOST} 127.0.0.1, MAP *.local 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost`,
  ],
};
