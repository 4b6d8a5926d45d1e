// Values that last as long as the tab, across its reloads and pages. A profile switch clears them.
import { signalChange } from "./signal";

const KEY_PREFIX = "makhos:";

export class TabValue<T> {
  private held: T | undefined;

  constructor(private readonly name: string) {}

  get(): T | undefined {
    try {
      return JSON.parse(sessionStorage.getItem(KEY_PREFIX + this.name) ?? "") ?? undefined;
    } catch {
      return this.held;
    }
  }

  set(value: T | undefined): void {
    const text = JSON.stringify(value ?? null);
    if (text === JSON.stringify(this.get() ?? null)) return;
    this.held = value;
    try {
      sessionStorage.setItem(KEY_PREFIX + this.name, text);
    } catch {
      // Storage is blocked or full, so it lasts as long as the page.
    }
    signalChange();
  }
}
