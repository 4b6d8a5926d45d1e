import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

interface BoardLayoutProps {
  /** The page's heading, for screen readers. */
  title: string;
  /** One line above the board on a phone, and the top of the panel on a desktop. */
  header: ComponentChildren;
  board: ComponentChildren;
  /** Names what is on the board, such as a game's id. Each new one is brought into view. */
  scene?: string | number;
  /** The panel. A phone shows about 110 px of it without scrolling: a Status and a row of tools. */
  children?: ComponentChildren;
}

export function BoardLayout(props: BoardLayoutProps): JSX.Element {
  const { title, header, board, scene, children } = props;
  // On a phone, the button that led here may have been far down the page.
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [scene]);
  return (
    <div class="board-layout">
      <h1 class="visually-hidden">{title}</h1>
      <div class="layout-header">{header}</div>
      <div class="layout-board">{board}</div>
      <div class="layout-panel">{children}</div>
    </div>
  );
}

interface StatusProps {
  tone?: "plain" | "note" | "good" | "bad" | undefined;
  children: ComponentChildren;
}

/** The line under the board. It has room for two lines, and screen readers hear it change. */
export function Status({ tone = "plain", children }: StatusProps): JSX.Element {
  return (
    <div class={`status ${tone}`} role="status">
      {children}
    </div>
  );
}
