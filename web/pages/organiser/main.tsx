import "./guide.css";
import messages from "#locales/organiser";
import { mountPage } from "../../ui/shell/mount";
import { Guide } from "./guide";

mountPage(Guide, () => messages().title);
