// One claim: what it says, what it rests on, and what has become of it.
import { html } from "../../../vendor/preact.js";
import { useSpace } from "../../lib/load.js";
import { here, meanwhile, whole } from "../../lib/route.js";
import { period, target, verb } from "../../lib/words.js";
import { ClaimLine, LINE, Meter, Status } from "../../parts/claims.js";
import { useTitle } from "../../parts/controls.js";
import { Empty, Loaded } from "../../parts/states.js";
import { Actions } from "./actions.js";
import { Argument, ARGUMENT } from "./argument.js";
import { Evidence, EVIDENCE } from "./evidence.js";
import { Rules } from "./rules.js";
import { Versions, VERSIONS } from "./versions.js";

const RELATED = { supersededBy: "Superseded by", correctedBy: "Corrected to", corrects: "Corrects" };
const DECLARED = "$id: ID!, $evidence: Int!, $versions: Int!, $changes: Int!, $sides: Int!";
const CLAIM = `claim(id: $id) { ${LINE} subject { id } object { id } strength tension rules { rule required actual met }
  ${Object.keys(RELATED).map((each) => `${each} { ${LINE} }`)} ${EVIDENCE} ${ARGUMENT} ${VERSIONS} }`;

export function Claim({ id, params }) {
  const revision = whole(params.revision);
  const skips = Object.fromEntries(
    ["evidence", "versions", "changes", "sides"].map((each) => [each, whole(params[each], 0)]),
  );
  const loaded = useSpace(DECLARED, CLAIM, { id, revision, ...skips });
  const found = loaded.data?.claim;
  useTitle(found && `${found.subject.name} ${verb(found.predicate)} ${target(found)}`);
  const named = (entity) => html`<a href=${meanwhile("entity", entity.id)}>${entity.name}</a>`;
  return html`<div class="stack">
    ${
      revision !== null &&
      html`<p class="card known past row side">
      <span><b class="axis-name">As known at</b> revision ${revision}</span>
      <a href=${here({ revision: null })}>See it as it stands, to change it</a>
    </p>`
    }
    <${Loaded} ...${loaded}>${({ claim }) => {
      if (!claim)
        return html`<${Empty}
          title="There is no such claim">${
            revision === null ? "It may have been erased." : "It was not known yet."
          }<//>`;
      return html`
        <div class="heading">
          <div class="stack tight">
            <h1 class="sentence">
              ${named(claim.subject)} <span title=${claim.predicate}>${
                claim.negated && html`<em>not </em>`
              }<bdi>${verb(claim.predicate)}</bdi></span>${" "}
              ${
                claim.object
                  ? named(claim.object)
                  : html`<b class=${target(claim).length > 120 ? "long" : ""}>${target(claim)}</b>`
              }
            </h1>
            <p class="row facts">
              <${Status} status=${claim.status} /><span>${period(claim)}</span>
              ${claim.context && html`<span><span class="quiet">Context</span> <bdi>${claim.context}</bdi></span>`}
              <${Meter} label="Strength" value=${claim.strength} /><${Meter} label="Tension" value=${claim.tension} />
            </p>
            ${Object.entries(RELATED).map(
              ([field, words]) =>
                claim[field] && html`<p><span class="quiet">${words} </span><${ClaimLine} claim=${claim[field]} /></p>`,
            )}
          </div>
          ${revision === null && html`<${Actions} claim=${claim} />`}
        </div>
        <div class="columns even">
          <${Evidence} claim=${claim} skip=${skips.evidence} />
          <${Rules} claim=${claim} />
        </div>
        <${Argument} claim=${claim} skip=${skips.sides} revision=${revision} />
        <${Versions} claim=${claim} skips=${skips} />`;
    }}<//>
  </div>`;
}
