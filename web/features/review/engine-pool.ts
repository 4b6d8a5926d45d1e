// Workers for reviews, apart from the page's engine, so that its moves never queue behind one.
import { Engine } from "../../platform/core/engine";

/** Each worker holds a hash table and the engine's data, about 25 MB. */
const MAX_WORKERS = 8;

export function getPoolSize(): number {
  return Math.min(MAX_WORKERS, navigator.hardwareConcurrency || 2);
}

const idleEngines: Engine[] = [];
const waitingTasks: ((engine: Engine) => void)[] = [];
let engineCount = 0;

function acquireEngine(): Engine | Promise<Engine> {
  const idle = idleEngines.pop();
  if (idle) return idle;
  if (engineCount >= getPoolSize()) return new Promise((resolve) => waitingTasks.push(resolve));
  engineCount++;
  return new Engine();
}

/** Runs `task` when a worker is free. Tasks start in the order of their calls. */
export async function withEngine<T>(task: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = await acquireEngine();
  try {
    return await task(engine);
  } finally {
    const next = waitingTasks.shift();
    if (next) next(engine);
    else idleEngines.push(engine);
  }
}
