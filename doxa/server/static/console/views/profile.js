// What an assistant is told before the first word. Each line leads to its evidence, and can be put right.
import { html, useState } from "../../vendor/preact.js";
import { useSpace } from "../lib/load.js";
import { adjust, href, whole } from "../lib/route.js";
import { capital, counted, lowered, number } from "../lib/words.js";
import { commit } from "../lib/write.js";
import { LINE } from "../parts/claims.js";
import { Dialog, Guarded, TextField, useTitle } from "../parts/controls.js";
import { Forget } from "../parts/forget.js";
import { GROUNDS, Grounds } from "../parts/grounds.js";
import { Empty, Loaded } from "../parts/states.js";
import { Origin, TEXT } from "../parts/texts.js";
import { Correct } from "./claim/actions.js";
import { Supersede } from "./claim/supersede.js";

const [TOKENS, MOST_TOKENS] = [1000, 64_000];
const PROFILE = `entity(name: $name) @include(if: $named) { name }
  profile(entity: $name, maxTokens: $tokens) {
    text tokens omitted lines { section text claim { ${LINE} ${GROUNDS} } observation { ${TEXT} } } }`;

export function Profile({ id, params }) {
  const tokens = Math.min(whole(params.tokens, TOKENS), MOST_TOKENS);
  const loaded = useSpace("$name: String, $named: Boolean!, $tokens: Int!", PROFILE, { name: id, named: !!id, tokens });
  // The dialog is kept here, so that it stays open when a commit from elsewhere takes its line away.
  const [dialog, open] = useState(null);
  const showMore = () => adjust({ tokens: Math.max(4 * tokens, TOKENS) });
  useTitle("Profile");
  return html`<div class="stack reading">
    <${Loaded} ...${loaded}>${({ entity, profile }) => html`
      <div>
        <h1>${id ? html`Profile of <bdi>${entity?.name ?? id}</bdi>` : "Profile"}</h1>
        <p class="quiet">What an assistant is told about ${id ? "this entity" : "the user"} before the first word.</p>
      </div>
      ${[...Map.groupBy(profile.lines, (line) => capital(lowered(line.section)))].map(
        ([title, lines]) => html`
        <section key=${title} class="stack tight" aria-label=${title}>
          <h2 class="label">${title}</h2>
          <ul class="card list">
            ${lines.map((line) => html`<${Line} key=${(line.claim ?? line.observation).id} ...${line} open=${open} />`)}
          </ul>
        </section>`,
      )}
      ${
        !profile.lines.length &&
        !profile.omitted &&
        html`<${Empty} title="Nothing is known yet">
        <a href=${href("add")}>Say something about yourself</a>, or press <kbd>/</kbd> to find someone else.
      <//>`
      }
      ${
        profile.omitted > 0 &&
        html`<div class="pager">
        <span>${number(profile.omitted)} more did not fit in ${counted(tokens, "token")}.</span>
        ${tokens < MOST_TOKENS && html`<button onClick=${showMore}>Show more</button>`}
      </div>`
      }
      ${
        profile.text &&
        html`<details>
        <summary>As a model gets it, in ${counted(profile.tokens, "token")}</summary>
        <pre tabindex="0">${profile.text}</pre>
      </details>`
      }`}<//>
    ${dialog && html`<${dialog.Form} ...${dialog.about} close=${() => open(null)} />`}
  </div>`;
}

function Line({ text, claim, observation, open }) {
  const action = (label, Form, about) =>
    html`<${Guarded} scope="WRITE" class="small" onClick=${() => open({ Form, about })}>${label}<//>`;
  return html`<li class="profile-line">
    <div class="stack tight">
      ${
        claim
          ? html`<a href=${href("claim", claim.id)}>${text}</a><${Grounds} claim=${claim} />`
          : html`<bdi>${text}</bdi><${Origin} text=${observation} />`
      }
    </div>
    <div class="row">
      ${claim && !claim.negated && action("It has changed", Supersede, { id: claim.id })}
      ${claim && action("Correct", Correct, { id: claim.id })}
      ${observation?.noteName && action("Correct", Rewrite, { note: observation })}
      ${action("Forget", Forget, { claim, text: observation })}
    </div>
  </li>`;
}

function Rewrite({ note, close }) {
  const submit = ({ text }) =>
    commit("Saved the note.", "setNote", { name: ["String!", note.noteName], text: ["String!", text] });
  return html`<${Dialog} title="Correct this note" action="Save" submit=${submit} close=${close}>
    <${TextField} label=${note.noteName} name="text" defaultValue=${note.text} required />
  <//>`;
}
