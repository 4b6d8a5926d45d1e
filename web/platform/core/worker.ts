// The engine worker: runs one call at a time, after loading the data that it needs.
import { download } from "../network/download";
import { CoreError, CoreInstance } from "./instance";
import { loadEndings } from "./large-tables";
import type { WorkerReply, WorkerRequest } from "./protocol";

let instance: CoreInstance | undefined;
const loaded = new Set<string>();

function reply(message: WorkerReply): void {
  postMessage(message);
}

async function run({ module, name, args, data, endings }: WorkerRequest): Promise<WorkerReply> {
  instance ??= await CoreInstance.create(module);
  const missing = data.filter((file) => !loaded.has(file.url));
  const files = missing.map(async (file) => ({ ...file, bytes: await download(file.url) }));
  for (const file of await Promise.all(files)) {
    instance.call("load_data", [file.rules, file.name, file.bytes]);
    loaded.add(file.url);
  }
  if (endings) await loadEndings(instance, endings);
  const start = performance.now();
  const value = instance.call(name, args, (value) => reply({ kind: "progress", value }));
  return { kind: "done", value, ms: performance.now() - start, memoryBytes: instance.memoryBytes };
}

addEventListener("message", (event: MessageEvent<WorkerRequest>) => {
  run(event.data).then(reply, (error) =>
    reply({ kind: error instanceof CoreError ? "rejected" : "failed", message: error.message }),
  );
});
reply({ kind: "started" });
