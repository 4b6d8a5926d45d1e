// Typed state of the current history entry. It survives a reload and Back, within one profile.
import { pageProfile } from "./profiles";

function readEntry(): Record<string, unknown> {
  return history.state?.profile === pageProfile ? history.state : {};
}

export class HistoryValue<T> {
  constructor(private readonly name: string) {}

  get(): T | undefined {
    return readEntry()[this.name] as T | undefined;
  }

  /** Leaves the entry's other values. With `url`, it also replaces the entry's URL. */
  set(value: T | undefined, url?: string | URL): void {
    history.replaceState({ ...readEntry(), profile: pageProfile, [this.name]: value }, "", url);
  }
}

/** Replaces the current entry's URL, and keeps its values. */
export function replaceUrl(url: string | URL): void {
  history.replaceState(history.state, "", url);
}
