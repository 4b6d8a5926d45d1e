// What the load benchmarks measure with.
import { readFileSync } from "node:fs";

export const show = (value) => console.log(JSON.stringify(value));

export function percentiles(values) {
  const sorted = [...values].sort((a, b) => a - b);
  const at = (share) => Math.round(sorted[Math.ceil(share * sorted.length) - 1] * 10) / 10;
  return { median: at(0.5), p99: at(0.99), most: at(1) };
}

export function childrenOf(pid) {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
}

/** Microseconds of processor time in a process and its living children. */
export function processorTime(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  const own = fields.slice(11, 15).reduce((sum, ticks) => sum + ticks * 10_000, 0);
  return childrenOf(pid).reduce((sum, child) => sum + processorTime(child), own);
}
