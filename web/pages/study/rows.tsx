// One line of a list of things to open: games, studies, chapters and files.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/library";
import { Button } from "../../ui/controls/button";

const FIRST_SHOWN = 3;

interface RowProps {
  lead: ComponentChildren;
  title: string;
  facts?: readonly (string | false | null | undefined)[];
  current?: boolean | undefined;
  onOpen: (() => void) | undefined;
  /** Buttons beside it, or a notice under it. */
  children?: ComponentChildren;
}

export function Row({ lead, title, facts, current, onOpen, children }: RowProps): JSX.Element {
  return (
    <li>
      <button
        type="button"
        class="open-row"
        aria-current={current}
        disabled={!onOpen}
        onClick={onOpen}
      >
        {lead}
        <span>
          <strong dir="auto">{title}</strong>
          <span class="muted">{facts?.filter(Boolean).join(" · ")}</span>
        </span>
      </button>
      {children}
    </li>
  );
}

interface RowsProps<Item> {
  title: string;
  items: readonly Item[];
  row: (item: Item) => JSX.Element;
}

/** The first few, and more on request. Nothing at all for none. */
export function Rows<Item>({ title, items, row }: RowsProps<Item>): JSX.Element | null {
  const [limit, setLimit] = useState(FIRST_SHOWN);
  if (items.length === 0) return null;
  return (
    <div>
      <p class="muted">{title}</p>
      <ol class="game-rows" aria-label={title}>
        {items.slice(0, limit).map(row)}
      </ol>
      {items.length > limit && (
        <Button kind="quiet" onClick={() => setLimit(limit * 10)}>
          {messages().showMore}
        </Button>
      )}
    </div>
  );
}
