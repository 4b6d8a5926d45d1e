import "../../ui/styles/forms.css";
import "./study-view.css";
import "./review/overview.css";
import "./analysis/analysis.css";
import "./files.css";
import "./openings/explorer.css";
import messages from "#locales/review";
import { mountPage } from "../../ui/shell/mount";
import { StudyPage } from "./page";

mountPage(StudyPage, () => messages().title);
