// Puts some players in order: a team's line-up, or the result of a play-off.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/tournament";
import { Button } from "../../ui/controls/button";
import { Dialog } from "../../ui/controls/dialog";
import { useSubmission } from "../../ui/controls/submission";
import { Select } from "./fields";
import { describeRejection, type Live } from "./use-event";

interface OrderDialogProps {
  live: Live;
  type: "line-up" | "play-off";
  title: string;
  about: string;
  /** The ids, in their current order. */
  players: string[];
  /** One for each position that can be chosen, from the first. */
  labels: string[];
  onClose: () => void;
}

export function OrderDialog(props: OrderDialogProps): JSX.Element {
  const { live, type, labels, onClose } = props;
  const [order, setOrder] = useState(props.players);
  const save = useSubmission(
    () => live.act({ type, players: order.slice(0, labels.length) }).then(onClose),
    describeRejection,
  );
  const moveTo = (index: number, id: string) =>
    setOrder(
      order.map((each, at) => (at === index ? id : each === id ? (order[index] ?? id) : each)),
    );
  return (
    <Dialog title={props.title} onClose={onClose}>
      <p class="muted">{props.about}</p>
      {labels.map((label, index) => (
        <Select
          key={label}
          label={label}
          options={props.players.map((id): [string, string] => [id, live.player(id).label])}
          value={order[index] ?? ""}
          onChange={(id) => moveTo(index, id)}
        />
      ))}
      {save.errorAlert}
      <Button kind="primary" onClick={save.onSubmit}>
        {messages().save}
      </Button>
    </Dialog>
  );
}
