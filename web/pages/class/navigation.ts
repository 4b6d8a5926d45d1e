// The views of a class differ only in their query, and change without loading the page again.
import { useEffect, useReducer } from "preact/hooks";
import { pageLink } from "../../platform/links";
import { signalChange } from "../../platform/storage/signal";

export function getParameter(name: string): string | undefined {
  return new URLSearchParams(location.search).get(name) ?? undefined;
}

export function getViewLink(classId: string, query: Record<string, string | number> = {}): string {
  return pageLink(`/c/${classId}`, query);
}

export function navigate(url: string, mode: "push" | "replace" = "push"): void {
  if (mode === "push") history.pushState(null, "", url);
  else history.replaceState(null, "", url);
  scrollTo(0, 0);
  signalChange();
}

function interceptLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const isModified = event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented;
  if (!link || isModified || link.target || link.origin !== location.origin) return;
  if (link.pathname !== location.pathname) return;
  event.preventDefault();
  navigate(link.href);
}

/** Call it once, in the page's root. */
export function useNavigation(): void {
  const [, render] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const onPopState = () => render();
    addEventListener("popstate", onPopState);
    addEventListener("click", interceptLink);
    return () => {
      removeEventListener("popstate", onPopState);
      removeEventListener("click", interceptLink);
    };
  }, []);
}
