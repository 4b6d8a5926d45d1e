// The themes to practise, with how far the player is in each.
import type { JSX } from "preact";
import messages from "#locales/puzzle";
import themeMessages from "#locales/themes";
import worksheetMessages from "#locales/worksheet";
import { countDone } from "../../features/puzzles/practice";
import { getProgress } from "../../features/puzzles/progress.section";
import { pageLink } from "../../platform/links";
import type { Bank } from "../../platform/puzzles/bank";
import { THEMES, type Theme } from "../../platform/puzzles/types";
import { Dialog } from "../../ui/controls/dialog";

interface ThemeDialogProps {
  bank: Bank;
  chosen: Theme | "all" | undefined;
  onChoose: (theme: Theme | "all") => void;
  onClose: () => void;
}

export function getPracticeName(theme: Theme | "all"): string {
  return theme === "all" ? messages().allThemes : themeMessages().theme[theme].name;
}

export function ThemeDialog({ bank, chosen, onChoose, onClose }: ThemeDialogProps): JSX.Element {
  const offered = THEMES.filter((theme) => bank.themes.includes(theme));
  const option = (theme: Theme | "all") => {
    const files = bank.practice.filter((file) => theme === "all" || file.theme === theme);
    const count = files.reduce((sum, file) => sum + file.count, 0);
    const done = files.reduce((sum, file) => sum + countDone(file, getProgress(bank.rules)), 0);
    return (
      count > 0 && (
        <button
          key={theme}
          type="button"
          class="puzzle-theme"
          aria-pressed={theme === chosen}
          onClick={() => onChoose(theme)}
        >
          <strong>{getPracticeName(theme)}</strong>
          <small>{`${done} / ${count}`}</small>
        </button>
      )
    );
  };
  return (
    <Dialog title={messages().chooseTheme} onClose={onClose}>
      <div class="puzzle-themes">{(["all", ...offered] as const).map(option)}</div>
      <a href={pageLink("/worksheet", { rules: bank.rules, theme: chosen })}>
        {worksheetMessages().link}
      </a>
    </Dialog>
  );
}
