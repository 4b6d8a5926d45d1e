// Runs the core's slow calls in a worker, in order, so that the page never stalls.
import { absoluteLink } from "../links";
import { STALL_MS } from "../network/download";
import type { Arguments, CallName, Progress, Reply } from "./calls";
import { loadModule } from "./core";
import { facts } from "./facts";
import { CoreError } from "./instance";
import type { Endings, WorkerReply, WorkerRequest } from "./protocol";
import type { DataName, Rules } from "./types";

export interface EngineCall<Name extends CallName> {
  name: Name;
  args: Arguments<Name>;
  rules: Rules;
  /** The data files to load first. */
  needs: readonly DataName[];
  /** Also fetches what the server's larger tables know near these positions. */
  endings?: Omit<Endings, "url"> | undefined;
  /** Aborting rejects the call with an error that `wasCancelled` knows. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress<Name>) => void) | undefined;
}

interface Job extends Omit<EngineCall<CallName>, "onProgress"> {
  onProgress?: ((progress: never) => void) | undefined;
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

/** What the top levels and the analysis use, less the book. */
export const FULL_ENGINE_DATA: readonly DataName[] = ["network", "endgames-3", "endgames-4"];

export function wasCancelled(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

function requestFor(job: Job, module: WebAssembly.Module): WorkerRequest {
  const { name, args, rules, needs } = job;
  const data = needs.flatMap((name) => {
    const path = facts.data[rules][name];
    return path ? [{ rules, name, url: absoluteLink(path) }] : [];
  });
  const endings = job.endings && { ...job.endings, url: absoluteLink("/api/v1/endgames") };
  return { module, name, args, data, endings };
}

export class Engine {
  private worker: Worker | undefined;
  /** The first is running. */
  private jobs: Job[] = [];

  call<Name extends CallName>(call: EngineCall<Name>): Promise<Reply<Name>> {
    return new Promise((resolve, reject) => {
      const job: Job = { ...call, resolve, reject };
      this.jobs.push(job);
      if (call.signal?.aborted) return this.cancel(job);
      call.signal?.addEventListener("abort", () => this.cancel(job));
      if (this.jobs.length === 1) this.startNext();
    });
  }

  /** Fetches the engine ahead of its first call, which reports any failure. */
  prepare(): void {
    this.worker ??= this.createWorker();
    loadModule().catch(() => undefined);
  }

  private cancel(job: Job): void {
    const wasRunning = this.jobs[0] === job;
    this.jobs = this.jobs.filter((other) => other !== job);
    job.reject(new DOMException("cancelled", "AbortError"));
    if (!wasRunning) return;
    // A worker inside WebAssembly hears no messages, so it can only be replaced.
    this.dropWorker();
    this.startNext();
  }

  private dropWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private startNext(): void {
    const [job] = this.jobs;
    if (!job) return;
    this.worker ??= this.createWorker();
    const { worker } = this;
    loadModule().then(
      (module) => worker.postMessage(requestFor(job, module)),
      (error) => this.worker === worker && this.receive({ kind: "failed", message: error.message }),
    );
  }

  private createWorker(): Worker {
    const worker = new Worker(absoluteLink(facts.worker));
    const hear = (reply: WorkerReply) => this.worker === worker && this.receive(reply);
    // The download of its script may stall too.
    const timer = setTimeout(hear, STALL_MS, { kind: "failed", message: "the worker stalled" });
    worker.onmessage = (event) => {
      clearTimeout(timer);
      hear(event.data);
    };
    worker.onerror = (event) => hear({ kind: "failed", message: event.message ?? "no worker" });
    return worker;
  }

  private receive(reply: WorkerReply): void {
    if (reply.kind === "started") return;
    if (reply.kind === "progress") {
      this.jobs[0]?.onProgress?.(reply.value as never);
      return;
    }
    const job = this.jobs.shift();
    if (reply.kind === "done") job?.resolve(reply.value as never);
    else if (reply.kind === "rejected") job?.reject(new CoreError(reply.message));
    else {
      this.dropWorker();
      job?.reject(new Error(reply.message));
    }
    this.startNext();
  }
}

/** The page's engine. Its worker starts at the first call. */
export const engine = new Engine();
