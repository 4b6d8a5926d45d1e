// Tells the page that something it draws from has changed: a section, the language, a notice.
function channel(): [listen: (listener: () => void) => () => void, tell: () => void] {
  const listeners = new Set<() => void>();
  const listen = (listener: () => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  const notify = () => {
    for (const listener of [...listeners]) listener();
  };
  return [listen, notify];
}

export const [onChange, signalChange] = channel();

/** A shared section has changed in this tab. */
export const [onProgress, signalProgress] = channel();
