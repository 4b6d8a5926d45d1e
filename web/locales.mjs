// Turns the catalogs, locales/LANGUAGE/AREA.json, into typed modules that pages import as
// "#locales/AREA". It fails on an entry that one language lacks. locales/README.md has the format.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [catalogs = "locales", out = "build/locales"] = process.argv.slice(2);
const PLURAL_FORMS = ["zero", "one", "two", "few", "many", "other"];
const PLACEHOLDER = /\{(\w+)\}/g;
const errors = [];

const isPlural = (entry) =>
  entry?.other !== undefined && Object.keys(entry).every((key) => PLURAL_FORMS.includes(key));
const isSentence = (entry) => typeof entry === "string" || isPlural(entry);

function valuesOf(sentence) {
  const text = isPlural(sentence) ? `{count}${Object.values(sentence)}` : sentence;
  return [...new Set([...text.matchAll(PLACEHOLDER)].map(([, name]) => name))];
}

// A part is [path, entry, the English entry]. English is the model for the other languages.
function partsOf(path, entry, model) {
  const keys = new Set([...Object.keys(model), ...Object.keys(entry)]);
  return [...keys].map((key) => [`${path}.${key}`, entry[key], model[key], key]);
}

function typeOf(model) {
  if (isSentence(model)) {
    const values = valuesOf(model).map((name) => `${name}: string | number`);
    return values.length ? `(values: { ${values.join("; ")} }) => string` : "string";
  }
  const types = Object.entries(model).map(([key, inner]) => [JSON.stringify(key), typeOf(inner)]);
  return Array.isArray(model)
    ? `[${types.map(([, type]) => type).join(", ")}]`
    : `{\n${types.map((pair) => pair.join(": ")).join(";\n")}\n}`;
}

function codeOf(path, entry, model) {
  if (entry === undefined || entry === "") errors.push(`${path} is missing`);
  else if (model === undefined) errors.push(`${path} is not in the English catalog`);
  else if (isSentence(model) !== isSentence(entry)) errors.push(`${path} is not like the English`);
  else if (isSentence(model)) {
    const known = valuesOf(model);
    const unknown = valuesOf(entry).find((name) => !known.includes(name));
    if (unknown) errors.push(`${path} uses {${unknown}}, which the English does not give`);
    return known.length ? `s(${JSON.stringify(entry)})` : JSON.stringify(entry);
  } else {
    const parts = partsOf(path, entry, model);
    return Array.isArray(model)
      ? `[${parts.map((part) => codeOf(...part))}]`
      : `{${parts.map((part) => `${JSON.stringify(part[3])}:${codeOf(...part)}`)}}`;
  }
  return "";
}

function read(language, file) {
  const path = join(catalogs, language, file);
  try {
    return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  } catch (error) {
    throw new Error(`${path}: ${error.message}`);
  }
}

const languages = readdirSync(catalogs).filter((name) => !name.includes("."));
const files = new Set(languages.flatMap((language) => readdirSync(join(catalogs, language))));
const about = Object.fromEntries(languages.map((code) => [code, read(code, "language.json")]));
const modules = new Map([["languages.ts", `export default ${JSON.stringify(about)};\n`]]);
for (const file of files) {
  const model = read("en", file);
  const entries = languages.map((language) => {
    const code = codeOf(`${join(catalogs, language, file)}: `, read(language, file), model);
    return `${JSON.stringify(language)}: ${code}`;
  });
  const sentence = typeOf(model).includes("=>") ? ", sentence as s" : "";
  modules.set(
    file.replace(/json$/, "ts"),
    `import { inLanguage${sentence} } from "../../web/platform/i18n/messages";
export type Messages = ${typeOf(model)};
export default inLanguage<Messages>({\n${entries.join(",\n")}\n});\n`,
  );
}

for (const fault of errors) console.error(fault.replace(": .", ": "));
if (errors.length) process.exit(1);
rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
for (const [name, code] of modules) writeFileSync(join(out, name), code);
