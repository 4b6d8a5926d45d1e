import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/embed";
import puzzleMessages from "#locales/puzzle";
import { PuzzleSession } from "../../features/puzzles/puzzle-session";
import { pageLink } from "../../platform/links";
import { loadDay, loadNamed, openBank } from "../../platform/puzzles/bank";
import { isDate, today } from "../../platform/puzzles/dates";
import type { Puzzle } from "../../platform/puzzles/types";
import { Button } from "../../ui/controls/button";
import { type EmbedProps, Failure, Header } from "./frame";

/** The one asked for comes first, then the rest of its day's. None if there is no such puzzle. */
async function load({ rules, query }: EmbedProps): Promise<Puzzle[]> {
  const { puzzle: name, date = today(), tier } = query;
  const bank = await openBank(rules);
  if (name && name !== "daily") return [(await loadNamed(bank, name)) ?? []].flat();
  const day = isDate(date) ? await loadDay(bank, date) : [];
  const first = tier ? day.findIndex((each) => each.tier === tier) : 0;
  return first < 0 ? [] : day.slice(first);
}

export function EmbeddedPuzzle(props: EmbedProps): JSX.Element {
  const { rules } = props;
  const [puzzles, setPuzzles] = useState<Puzzle[] | "failed">();
  useEffect(() => {
    if (!puzzles) load(props).then(setPuzzles, () => setPuzzles("failed"));
  }, [puzzles]);
  if (!puzzles) return <progress aria-label={messages().loading} />;
  if (puzzles === "failed") {
    return (
      <Failure>
        {messages().failed}{" "}
        <Button kind="quiet" onClick={() => setPuzzles(undefined)}>
          {puzzleMessages().tryAgain}
        </Button>
      </Failure>
    );
  }
  const [puzzle, ...rest] = puzzles;
  if (!puzzle) return <Failure>{messages().noPuzzle}</Failure>;
  const { date, tier, name } = puzzle;
  const href = pageLink("/puzzle", date ? { rules, date, tier } : { rules, puzzle: name });
  const showMore = () =>
    open(pageLink("/puzzle", { rules, practice: "all" }), "_blank", "noopener");
  return (
    <PuzzleSession
      puzzle={puzzle}
      title={messages().title}
      caption={puzzleMessages().tier[tier]}
      header={<Header rules={rules} href={href} />}
      onNext={rest.length ? () => setPuzzles(rest) : showMore}
    />
  );
}
