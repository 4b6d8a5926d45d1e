import messages from "#locales/not-found";
import { mountPage } from "../../ui/shell/mount";
import { NotFound } from "./not-found";

mountPage(NotFound, () => messages().title);
