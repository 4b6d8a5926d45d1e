// A keyboard user keeps their place when the control that they used vanishes or is disabled.

function moveFocus(element: HTMLElement): void {
  if (!element.hasAttribute("tabindex")) {
    element.tabIndex = -1;
    element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  }
  element.focus({ preventScroll: true });
}

export function keepFocusWithin(app: HTMLElement): void {
  /** The focused element and its ancestors, which cannot be asked of it once it is gone. */
  let path: HTMLElement[] = [];
  let byKeyboard = false;
  addEventListener("keydown", () => (byKeyboard = true), true);
  addEventListener("pointerdown", () => (byKeyboard = false), true);
  app.addEventListener("focusin", (event) => (path = event.composedPath() as HTMLElement[]));

  new MutationObserver(() => {
    const [lost, ...ancestors] = path;
    if (!byKeyboard || !lost || (lost.isConnected && !lost.matches(":disabled"))) return;
    if (document.activeElement !== document.body && document.activeElement !== lost) return;
    const around = ancestors.find((each) => each.isConnected && !each.matches(":disabled"));
    // Never to the button that took its place, which a second press of the key would set off.
    const board = app.querySelector<HTMLElement>('.board [tabindex="0"]');
    const next = (!lost.isConnected && !around?.closest("dialog") && board) || around;
    if (next) moveFocus(next);
  }).observe(app, { childList: true, subtree: true, attributeFilter: ["disabled"] });
}
