// Migrates localStorage entries into the page's profile, in one transaction. If the tab closes
// halfway, nothing has changed and the next load starts again.
import { savedPlayer } from "../players/player.section";
import { getChecksum, MIGRATION_KEY, readMigration } from "./legacy";
import { reportError } from "./local";
import { mergeText } from "./merge";
import { pageProfile, saveProfile } from "./profiles";
import { records } from "./records";

export async function migrateEntries(entries: [name: string, text: string][]): Promise<void> {
  const { checksums } = readMigration();
  await records.transact(() => {
    for (const [name, text] of entries) {
      // A record that this release has not changed since is superseded, not merged.
      const isUnchanged = checksums[name]?.[1] === getChecksum(records.read(name));
      if (isUnchanged && name !== savedPlayer.format.name) records.write(name, null);
      const error = mergeText(records, name, text);
      if (error) reportError(error);
      checksums[name] = [getChecksum(text), getChecksum(records.read(name))];
    }
    records.write(MIGRATION_KEY, JSON.stringify({ time: Date.now(), checksums }));
  });
  saveProfile({ id: pageProfile, card: savedPlayer.get().card ?? undefined });
}
