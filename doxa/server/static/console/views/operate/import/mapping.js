// What each column of a wide table is used for, read from the options of an import and written back to them.
import { linesOf } from "../../../lib/uploads.js";

/** A column with one of these names is that field, unless an option names it. */
const FIELDS_BY_NAME = "subject subject_key subject_type valid_from valid_until context epistemic_type negated".split(
  " ",
);
/** The options that give a column a predicate. */
export const WITH_PREDICATE = ["object", "objectKey", "value"];

const letters = (name) => name.toLowerCase().replace(/[\s_-]+/g, "");

function pairsOf(text) {
  return linesOf(text).map((line) => /^([^=]*)=?(.*)$/s.exec(line).slice(1));
}

/** The options that name columns, as lists of a name and a column. A subject that is in several has a pair for each. */
function parsed(options, header) {
  const joined = ([field, own]) =>
    field === "subject" && !header.includes(own) ? own.split("+").map((each) => [field, each]) : [[field, own]];
  return {
    column: pairsOf(options.column).flatMap(joined),
    ...Object.fromEntries(WITH_PREDICATE.map((name) => [name, pairsOf(options[name])])),
    split: linesOf(options.split).map((line) => /^(.*?)(?:=(\\n|.?))?$/s.exec(line).slice(1).reverse()),
    ignoreColumn: linesOf(options.ignoreColumn).map((line) => ["", line]),
  };
}

/** The place in the header of the column that is spelt so, or else nearly so. */
function placeOf(own, header) {
  return header.includes(own) ? header.indexOf(own) : header.findIndex((each) => letters(each) === letters(own));
}

/**
 * For each column: its `role`, which is a field, one of `WITH_PREDICATE` or "", its `predicate` and its `separator`.
 */
export function usesOf(options, header) {
  const all = parsed(options, header);
  return header.map((column, at) => {
    const given = (name) => all[name].find(([, own]) => placeOf(own, header) === at)?.[0];
    const role = WITH_PREDICATE.find((name) => given(name) !== undefined);
    if (role && !given("column")) return { role, predicate: given(role), separator: given("split") ?? "" };
    const isFree = (field) => !all.column.some(([name]) => letters(name) === letters(field));
    const own = FIELDS_BY_NAME.find((field) => letters(field) === letters(column) && isFree(field));
    return { role: given("column") ?? (given("ignoreColumn") === undefined ? own : "") ?? "" };
  });
}

/**
 * The options, with that as the one use of the column at a place. What they said of columns that are gone is dropped.
 */
export function withUse(options, header, at, { role, predicate, separator }) {
  const all = parsed(options, header);
  for (const name in all) all[name] = all[name].filter(([, own]) => ![at, -1].includes(placeOf(own, header)));
  if (WITH_PREDICATE.includes(role)) all[role].push([predicate, header[at]]);
  else all[role ? "column" : "ignoreColumn"].push([role, header[at]]);
  if (separator && ["object", "value"].includes(role)) all.split.push([separator, header[at]]);
  // The ids of a predicate go to its entities in turn.
  for (const name of WITH_PREDICATE) all[name].sort(([, a], [, b]) => placeOf(a, header) - placeOf(b, header));

  const subject = all.column.filter(([field]) => field === "subject").map(([, own]) => own);
  const others = all.column.filter(([field]) => field !== "subject");
  const written = (pairs) => pairs.map((pair) => pair.join("=")).join("\n");
  return {
    ...options,
    column: written(subject.length ? [["subject", subject.join("+")], ...others] : others),
    ...Object.fromEntries(WITH_PREDICATE.map((name) => [name, written(all[name])])),
    split: written(all.split.map((pair) => pair.toReversed())),
    ignoreColumn: all.ignoreColumn.map(([, own]) => own).join("\n"),
  };
}

/** A first predicate for a column: "Home town" gives homeTown. */
export function predicateFor(column) {
  const [first = "", ...rest] = column.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return first + rest.map((word) => word[0].toUpperCase() + word.slice(1)).join("");
}
