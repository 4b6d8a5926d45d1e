import "./set.css";
import messages from "#locales/set";
import { readSetFromUrl } from "../../features/classes/set-link";
import { pageLink } from "../../platform/links";
import { mountPage } from "../../ui/shell/mount";
import { SetView } from "./set-view";

const set = readSetFromUrl();

if (set) {
  mountPage(
    () => <SetView set={set} />,
    () => set.title || messages().title,
  );
} else {
  location.replace(pageLink("/teach", { view: "link" }));
}
