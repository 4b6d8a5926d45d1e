import "../../ui/styles/forms.css";
import "./tournament.css";
import "./projector.css";
import "./sheets.css";
import messages from "#locales/tournament";
import { mountPage } from "../../ui/shell/mount";
import { EventPage } from "./event-page";
import { NewEvent } from "./new-event";

const id = /\/t\/([^/]+)$/.exec(location.pathname)?.[1];

if (id) mountPage(() => <EventPage id={id} />);
else mountPage(NewEvent, () => messages().title);
