import "../../ui/styles/forms.css";
import "./puzzle.css";
import messages from "#locales/puzzle";
import { mountPage } from "../../ui/shell/mount";
import { PuzzlePage } from "./puzzle-page";

mountPage(PuzzlePage, () => messages().title);
