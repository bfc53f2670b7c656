// The commits, and the check of their hash chain.
import { html } from "../../../vendor/preact.js";
import { graphql } from "../../lib/api.js";
import { useSpace, useTask } from "../../lib/load.js";
import { adjust, whole } from "../../lib/route.js";
import { capital, counted, lowered, moment, number } from "../../lib/words.js";
import { ClaimLine, LINE } from "../../parts/claims.js";
import { Guarded, Pager, Table } from "../../parts/controls.js";
import { Empty, Failure, Loaded } from "../../parts/states.js";

const [SIZE, CHANGED] = [20, 10];
const COMMITS = `revision commits(first: ${SIZE}, before: $before) {
  revision recordedAt operation author agent reason changedCount hash reverts }`;
const COMMIT = `commits(first: 1) { changedCount warnings changed(first: ${CHANGED}, skip: $skip) { ${LINE} } }`;
const VERIFY = `query ($space: String!) { verify(space: $space) {
  ok revision hash items claims problemCount problems { fault revision message } } }`;

function reverted(revisions) {
  if (!revisions.length) return null;
  return revisions.length === 1 ? ` of revision ${revisions[0]}` : ` of ${counted(revisions.length, "commit")}`;
}

export function Log({ space, params }) {
  const [before, open] = [whole(params.before), whole(params.commit)];
  const verifying = useTask();
  const verify = () => verifying.start(async () => (await graphql(VERIFY, { space })).verify);
  const row = ({ revision, recordedAt, operation, author, agent, reason, changedCount, hash, reverts }) => [
    revision,
    html`<span class="nowrap">${moment(recordedAt)}</span>`,
    html`${capital(lowered(operation))}${reverted(reverts)}
      ${reason && html`<span class="quiet"> · <bdi>${reason}</bdi></span>`}`,
    agent === author ? author : html`<bdi>${agent}</bdi> <span class="quiet">as ${author}</span>`,
    changedCount > 0 &&
      html`<button class="link nowrap"
        onClick=${() => adjust({ commit: revision, skip: null })}>${counted(changedCount, "claim")}</button>`,
    html`<code class="nowrap" title=${hash}>${hash?.slice(0, 10)}</code>`,
  ];
  return html`
    <section class="card stack" aria-label="Verification">
      <div class="row side">
        <p>Each commit's hash covers all before it. Verifying works them out again, and derives every claim anew.</p>
        <${Guarded} scope="ADMIN" class="primary" aria-busy=${verifying.busy}
          onClick=${verify}>${verifying.busy ? "Verifying…" : "Verify"}<//>
      </div>
      <${Failure} error=${verifying.error} />
      ${verifying.data && html`<${Verdict} ...${verifying.data} />`}
    </section>
    ${open && html`<${Commit} key=${open} revision=${open} skip=${whole(params.skip, 0)} />`}
    <section class="card stack">
      <${Loaded} ...${useSpace("$before: Int", COMMITS, { before })}>${({ revision: head, commits }) => html`
        ${
          commits.length
            ? html`<${Table} label="Commits" columns=${["Revision", "Recorded", "What", "By", "Changed", "Hash"]}
          rows=${commits.map(row)} />`
            : html`<${Empty} title="No commits" />`
        }
        ${
          (head > SIZE || before !== null) &&
          html`<div class="pager">
          <button disabled=${before === null}
            onClick=${() => adjust({ before: before + SIZE > head ? null : before + SIZE })}>Newer</button>
          <button disabled=${!(commits.at(-1)?.revision > 1)}
            onClick=${() => adjust({ before: commits.at(-1).revision })}>Older</button>
        </div>`
        }`}<//>
    </section>`;
}

function Verdict({ ok, revision, hash, items, claims, problemCount, problems }) {
  return html`<div class="stack tight" role="status">
    <p class="line">
      <span class="tag ${ok ? "good" : "bad"}">${ok ? "intact" : counted(problemCount, "problem")}</span>
      ${counted(revision, "commit")}, ${counted(items, "item")} and ${counted(claims ?? 0, "claim")} were checked.
    </p>
    ${
      ok &&
      hash &&
      html`<p class="small quiet">A rewrite of the whole log shows only against a head that is kept
        elsewhere. That of revision ${revision} is <code>${hash}</code></p>`
    }
    ${
      !ok &&
      html`<${Table} label="Problems" columns=${["Revision", "Fault", "Problem"]}
      rows=${problems.map((each) => [each.revision || "", lowered(each.fault), each.message])} />`
    }
  </div>`;
}

function Commit({ revision, skip }) {
  return html`<section class="card stack tight" aria-label="Commit" tabindex="-1" ref=${reveal}>
    <div class="row side">
      <h2>Just after revision ${number(revision)}</h2>
      <button onClick=${() => adjust({ commit: null, skip: null })}>Close</button>
    </div>
    <${Loaded} ...${useSpace("$skip: Int!", COMMIT, { revision, skip })}>${({
      commits: [{ changedCount, warnings, changed }],
    }) => html`
      ${warnings.map((each) => html`<p class="small quiet">${each}</p>`)}
      ${changed.map((claim) => html`<p><${ClaimLine} claim=${claim} /></p>`)}
      <${Pager} name="skip" skip=${skip} size=${CHANGED} total=${changedCount} />`}<//>
  </section>`;
}

const reveal = (element) => void queueMicrotask(() => element?.focus());
