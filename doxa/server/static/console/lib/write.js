// Mutations, and the notice that reports one and offers to undo it.
import { graphql } from "./api.js";
import { cell } from "./cell.js";
import { lookAgain, refresh } from "./live.js";
import { route } from "./route.js";

/** `text`, with `warnings`, and `undo` or `failed`. */
export const notice = cell(null);

/** `given` has a type and a value for each argument. */
export async function mutate(field, given, fields, space = route.get().space) {
  const all = Object.entries({ space: ["String!", space], ...given });
  const declared = all.map(([name, [type]]) => `$${name}: ${type}`);
  const passed = all.map(([name]) => `${name}: $${name}`);
  const variables = Object.fromEntries(all.map(([name, [, value]]) => [name, value]));
  return (await graphql(`mutation (${declared}) { ${field}(${passed}) { ${fields} } }`, variables))[field];
}

/** Makes a commit, and says `done`, which may be a function of it. */
export async function commit(done, field, given, fields = "", space = route.get().space) {
  const made = await mutate(field, given, `revision altered operation warnings ${fields}`, space);
  const target = ["RevertTarget!", { revision: made.revision }];
  const undo = () => {
    notice.set(null);
    commit("Undone.", "revert", { target }, "", space).catch(complain);
  };
  const reversible = made.altered && !["revert", "createSpace"].includes(field);
  const text = made.altered ? (done.call?.(null, made) ?? done) : "Nothing changed.";
  notice.set({ text, warnings: made.warnings, undo: reversible && undo });
  refresh();
  lookAgain();
  return made;
}

export function complain(error) {
  notice.set({ text: error.message, failed: true });
}
