// Proposes a meaning for each column. The table shows the proposal, and the user can change it.
import { isMajority, looksLikeTeam } from "./cells";

export type Meaning = "name" | "team" | "division" | "unused";
type HeadingKind = "name" | "nickname" | "school" | "class" | "division" | "other";

// Both languages apply, whichever one the page is in.
const HEADINGS: [RegExp, HeadingKind][] = [
  [
    /^((name of )?(school|club|team)s?( ?name)?|(ชื่อ)?(โรงเรียน|สถานศึกษา|ทีม|ชมรม|สังกัด)|ร\.?ร\.?)$/,
    "school",
  ],
  [
    /^((class|classroom|grade|house|room|form)s?( ?name)?|(ระดับ)?ชั้น(เรียน|ปี)?( ?\/ ?ห้อง)?|ห้อง(เรียน)?|(คณะ)?สี)$/,
    "class",
  ],
  [
    /^(((full|first|middle|last|given|family|sur|player|student|pupil)('?s)?[ -]?)?names?|(player|student|pupil|participant|competitor|entrant)s?|(ราย)?ชื่อ(จริง)?[ \-–/]*((นาม)?สกุล)?( ?(นักเรียน|นักกีฬา|ผู้เล่น|ผู้เข้าแข่งขัน))?|(นาม)?สกุล|ผู้เล่น|นักกีฬา|คำนำหน้า(ชื่อ|นาม)?)$/,
    "name",
  ],
  [/^(nickname|ชื่อเล่น)$/, "nickname"],
  [/^(division|category|age group|รุ่น(อายุ)?|ประเภท)$/, "division"],
  [
    /^(no\.?|#|id|ที่|เลขที่|เลขประจำตัว|ลำดับ(ที่)?|timestamp|ประทับเวลา|e-?mail|rating|remarks?|หมายเหตุ)$/,
    "other",
  ],
];
const HONORIFIC = /^(ด\.?[ชญ]\.?|เด็กชาย|เด็กหญิง|นาย|นาง(สาว)?|น\.ส\.|mrs?\.?|ms\.?|miss|master)$/i;
const NOT_A_WORD = /@|^[\d\s.,/:+()#-]*$|^no\.? ?\d+$/i;
const CLASS_NAME = /^(\S{1,2} ?)?\d{1,2}\/\d{1,2}$/;

function normalizeHeading(cell: string): string {
  return cell
    .slice(0, 100)
    .toLowerCase()
    .replace(/_/g, " ")
    .replace(/^(your|which) | ?(\(.*\)|[:*?])$/g, "");
}

export function getHeadingKind(cell: string): HeadingKind | undefined {
  const word = normalizeHeading(cell);
  return HEADINGS.find(([pattern]) => pattern.test(word))?.[1];
}

/** The parts of a name are joined as title, given name and surname, whatever the column order. */
export function getNamePartOrder(heading: string): number {
  const word = normalizeHeading(heading);
  if (word.startsWith("คำนำหน้า")) return 0;
  return /^(last|family|sur|(นาม)?สกุล$)/.test(word) ? 2 : 1;
}

function holdsWords(cells: string[]): boolean {
  return isMajority(cells.filter(Boolean), (cell) => !NOT_A_WORD.test(cell));
}

function isThai(cells: string[]): boolean {
  return isMajority(cells.filter(Boolean), (cell) => /\p{Script=Thai}/u.test(cell));
}

/** Without a header, names come first, and a team is a column that repeats or looks like one. */
export function proposeFromCells(columns: string[][]): Meaning[] {
  const meanings: Meaning[] = [];
  let namePartCount = 0;
  for (const column of columns) {
    const cells = column.filter(Boolean);
    const isClass = isMajority(cells, (cell) => CLASS_NAME.test(cell));
    const repeats = new Set(cells).size <= cells.length * 0.6;
    const hasTeam = meanings.includes("team");
    if (!isClass && !holdsWords(cells)) meanings.push("unused");
    else if (isMajority(cells, (cell) => HONORIFIC.test(cell))) meanings.push("name");
    else if (isClass || (namePartCount && (repeats || isMajority(cells, looksLikeTeam))))
      meanings.push(hasTeam ? "unused" : "team");
    else if (hasTeam && namePartCount) meanings.push("unused");
    else {
      // A full name is followed by a team, and a single word by the surname.
      meanings.push(namePartCount < 2 ? "name" : "team");
      namePartCount += isMajority(cells, (cell) => cell.includes(" ")) ? 2 : 1;
    }
  }
  return meanings;
}

/** Prefers a column that distinguishes the rows, and then a school to a class. */
function findTeamColumn(kinds: (HeadingKind | undefined)[], columns: string[][]): number {
  const varies = (index: number) => new Set(columns[index]).size > 1;
  const candidates = (["school", "class"] as const).flatMap((kind) =>
    kinds.flatMap((each, index) => (each === kind ? [index] : [])),
  );
  return candidates.find(varies) ?? candidates[0] ?? -1;
}

function findNameColumns(header: string[], columns: string[][]): number[] {
  const found: number[] = [];
  for (const [index, cells] of columns.entries()) {
    // A merged heading has its text in the first of its columns only.
    const isMerged = !header[index] && found.includes(index - 1);
    const isName = isMerged
      ? holdsWords(cells) && !isMajority(cells, (cell) => !cell || CLASS_NAME.test(cell))
      : getHeadingKind(header[index] ?? "") === "name";
    const first = columns[found[0] ?? index] ?? [];
    // A column in another script, or with the same heading, repeats the name.
    const getWord = (at: number) => normalizeHeading(header[at] ?? "");
    const isRepeat =
      (isThai(cells) !== isThai(first) && holdsWords(first)) ||
      (!isMerged && found.some((at) => getWord(at) === getWord(index)));
    if (isName && !isRepeat) found.push(index);
  }
  return found;
}

export function proposeFromHeader(header: string[], columns: string[][]): Meaning[] {
  const kinds = columns.map((_, index) => getHeadingKind(header[index] ?? ""));
  const names = findNameColumns(header, columns);
  if (names.length === 0) {
    const others = columns.map((cells, index) =>
      kinds[index] && kinds[index] !== "nickname" ? [] : cells,
    );
    names.push(proposeFromCells(others).indexOf("name"));
  }
  const team = findTeamColumn(kinds, columns);
  return kinds.map((kind, index) => {
    if (names.includes(index)) return "name";
    if (index === team) return "team";
    return kind === "division" ? "division" : "unused";
  });
}
