// Runs rooms-load, and gives what each of its phases reported.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { MAKHOS } from "../../tests/server/support/processes.mjs";

/** onPhase(report, finish) is called as each phase ends; finish() skips to the audit. */
export async function runLoad(servers, db, flags, onPhase = () => {}) {
  const ports = { port: servers[0].port, "second-port": servers[1]?.port ?? 0 };
  const messages = Object.entries({ ...ports, db, ...flags }).map(
    ([name, value]) => `--${name}=${value}`,
  );
  const load = spawn(join(dirname(MAKHOS), "rooms-load"), messages, {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(load, "close");
  const phases = {};
  try {
    for await (const line of createInterface(load.stdout)) {
      const report = JSON.parse(line);
      phases[report.phase] = report;
      await onPhase(report, () => load.kill("SIGINT"));
    }
  } catch (error) {
    load.kill("SIGKILL");
    throw error;
  }
  const [status] = await closed;
  return { status, ...phases };
}
