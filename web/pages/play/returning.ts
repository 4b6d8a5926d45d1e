// A returning player's first visit of the day opens on /today.
import { enrollments } from "../../features/classes/homework.section";
import { getWorkDays } from "../../platform/activity/work-days";
import { pageLink } from "../../platform/links";
import { today } from "../../platform/puzzles/dates";
import { settings } from "../../platform/storage/settings.section";
import { lastVisitDate } from "../../ui/shell/date-watcher";

const GAME_PARAMETERS = /[?&](rules|fen|moves|level|side|ballot)=/;

/** Read before the shell records this visit. */
const previousVisitDate = lastVisitDate.get();

/** Returns whether the browser is leaving. A reload, or a link within the site, stays on the board. */
export function redirectToToday(): boolean {
  const days = Object.keys(getWorkDays());
  const hasGoals = days.length > 0 && !days.includes(today()) && settings().playful;
  // A pupil's homework is at the top of /today.
  const isReturning = (hasGoals || !enrollments.isEmpty()) && previousVisitDate !== today();
  if (!isReturning || GAME_PARAMETERS.test(location.search)) return false;
  location.replace(pageLink("/today"));
  return true;
}
