import { Worker } from "node:worker_threads";

/**
 * Starts a player who moves every few milliseconds. `takeReport()` waits for the next move, and
 * gives the slowest move, in wall time and in the server's processor time, and the number of
 * failures since the last report.
 */
export async function startVictim(server) {
  const worker = new Worker(new URL("./victim-thread.mjs", import.meta.url), {
    workerData: { url: server.url, pid: server.pid },
  });
  const takeReport = () =>
    new Promise((resolve, reject) => {
      worker.once("message", resolve).once("error", reject).postMessage("report");
    }).finally(() => worker.removeAllListeners("error"));
  await takeReport();
  return { takeReport, stop: () => worker.terminate() };
}
