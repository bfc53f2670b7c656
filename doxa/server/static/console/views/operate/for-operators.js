// The tools that see every space, and so are only for a key that runs them all.
import { html } from "../../../vendor/preact.js";
import { graphql } from "../../lib/api.js";
import { useLoad } from "../../lib/load.js";
import { Empty, Loaded } from "../../parts/states.js";

const KEY = "{ ownKey { name scope spaces } }";

export function ForOperators({ tool, children }) {
  return html`<${Loaded} ...${useLoad((signal) => graphql(KEY, {}, signal), [], false)}>${({ ownKey: key }) => {
    if (!key || (key.scope === "ADMIN" && !key.spaces)) return children;
    const lack = key.scope === "ADMIN" ? "is only for some spaces" : `has the scope ${key.scope}`;
    return html`<${Empty} title="${tool} needs an ADMIN key for all spaces">
      The key “<bdi>${key.name}</bdi>” ${lack}.<//>`;
  }}<//>`;
}
