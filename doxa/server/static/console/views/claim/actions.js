// Correcting, retracting and canonizing a claim.
import { html, useEffect, useState } from "../../../vendor/preact.js";
import { parseJson, Refusal } from "../../lib/api.js";
import { readSpace, useLoad } from "../../lib/load.js";
import { go, href } from "../../lib/route.js";
import { period, plain, typed } from "../../lib/words.js";
import { commit, complain, WAITS } from "../../lib/write.js";
import { LINE, sentence, Wording } from "../../parts/claims.js";
import { Dialog, Field, Guarded } from "../../parts/controls.js";

const CLAIM = `claim(id: $id) { ${LINE} evidence(first: 1000) { validUntil withdrawn } }`;
const Reason = () => html`<${Field} label="Reason, for the log" name="reason" />`;
const about = (claim, reason) => ({ claim: ["ID!", claim.id], reason: ["String", reason.trim() || null] });
export const saying = (done, claim) => (made) => (made.operation === "PROPOSE" ? WAITS : `${done}: ${sentence(claim)}`);

export function Actions({ claim }) {
  const [Open, setOpen] = useState(null);
  const opening = (dialog) => () => setOpen(() => dialog);
  const [gone, canonical] = [claim.status === "DEPRECATED", claim.status === "CANONICAL"];
  const unmet = !canonical && claim.rules.some((each) => !each.met);
  const follow = ({ claims: [made] }) => made && go(href("claim", made.id));
  return html`<div class="row">
    ${
      claim.status === "QUARANTINED" &&
      html`<a class="button" href=${href("review", null, { item: claim.id })}>Review</a>`
    }
    <${Guarded} scope="WRITE" disabled=${gone} onClick=${opening(Correct)}>Correct<//>
    <${Guarded} scope="WRITE" disabled=${gone} onClick=${opening(Retract)}>Retract<//>
    <${Guarded} scope="REVIEW" class=${canonical ? "" : "primary"} disabled=${unmet}
      title=${unmet ? "It does not meet every rule." : null} onClick=${opening(Canonize)}>
      ${canonical ? "Decanonize" : "Canonize"}
    <//>
    ${Open && html`<${Open} id=${claim.id} close=${opening(null)} done=${follow} />`}
  </div>`;
}

/**
 * Makes a dialog that needs only a claim's `id`. It reads the claim once, so that it does not change under the person
 * who is typing. `close` is called when the dialog has gone, and before that `done`, if given, with the commit.
 */
export function forClaim(Form) {
  async function read(id, signal) {
    const { claim } = await readSpace("$id: ID!", CLAIM, { id }, signal);
    if (!claim) throw new Refusal("NOT_FOUND", "There is no such claim. It may have been erased.");
    return claim;
  }
  return ({ id, close, done = () => {} }) => {
    const { data, error, stale } = useLoad((signal) => read(id, signal), [id], false);
    useEffect(() => {
      if (!error) return;
      complain(error);
      close();
    }, [error]);
    return data && !stale && html`<${Form} claim=${data} close=${close} done=${done} />`;
  };
}

export const Correct = forClaim(CorrectForm);
export const Retract = forClaim(RetractForm);
const Canonize = forClaim(CanonizeForm);

function RetractForm({ claim, close, done }) {
  const submit = async ({ reason }) =>
    done(await commit(saying("Retracted", claim), "retract", about(claim, reason), "claims { id }"));
  return html`<${Dialog} title="Retract this claim" action="Retract" submit=${submit} close=${close}>
    <p><${Wording} claim=${claim} /> <span class="quiet">${period(claim)}</span></p>
    <p>This says that it was never true. Its history stays. If it has only stopped being true, correct its end.</p>
    <${Reason} />
  <//>`;
}

function CanonizeForm({ claim, close }) {
  const undoing = claim.status === "CANONICAL";
  const action = undoing ? "Decanonize" : "Canonize";
  const submit = ({ reason }) => commit(saying(`${action}d`, claim), action.toLowerCase(), about(claim, reason));
  return html`<${Dialog} title="${action} this claim" action=${action} submit=${submit} close=${close}>
    <p>${
      undoing
        ? "It stays believed, like any other claim."
        : "What much weaker sources say against it will then wait for review."
    }</p>
    <${Reason} />
  <//>`;
}

export function valueOf(text, original) {
  if (typeof original === "string") return text;
  try {
    return parseJson(text);
  } catch {
    throw new Refusal(
      "BAD_INPUT",
      `The value was ${plain(original)}. Write another like it, or a text in double quotes.`,
    );
  }
}

function CorrectForm({ claim, close, done }) {
  // An end that only follows from a rival must not come back as something that a source has said.
  const ended = claim.evidence.some((each) => !each.withdrawn && each.validUntil === claim.validUntil);
  const shown = claim.object?.name ?? plain(claim.value);
  const before = {
    subject: claim.subject.name,
    predicate: claim.predicate,
    target: shown.replace(/[\r\n]/g, ""),
    context: claim.context ?? "",
    validFrom: typed(claim.validFrom),
    validUntil: ended ? typed(claim.validUntil) : "",
  };
  async function submit({ reason, ...fields }) {
    // Only what was edited is sent, so the rest stays exactly as it is.
    const edited = Object.keys(before).filter((name) => fields[name] !== before[name]);
    const { target, ...to } = Object.fromEntries(edited.map((name) => [name, fields[name].trim() || null]));
    if (target !== undefined)
      Object.assign(to, claim.object ? { object: target } : { value: valueOf(fields.target, claim.value) });
    const given = { ...about(claim, reason), kind: ["AmendKind!", "MISTAKEN"], to: ["Amendment!", to] };
    done(await commit(saying("Corrected", claim), "amend", given, "claims { id }"));
  }
  return html`<${Dialog} title="Correct this claim" action="Correct" submit=${submit} close=${close}>
    <p>If only its dates were wrong, it keeps its evidence. Otherwise it is retracted, and this takes its place.</p>
    <div class="pairs">
      <${Field} label="Subject" name="subject" defaultValue=${claim.subject.name} required />
      <${Field} label=${claim.negated ? "Predicate, denied" : "Predicate"} name="predicate"
        defaultValue=${claim.predicate} required />
      <${Field} label=${claim.object ? "Object" : "Value"} name="target" defaultValue=${shown} required autofocus />
      <${Field} label="Context" name="context" defaultValue=${before.context} />
      <${Field} label="True from" name="validFrom" defaultValue=${before.validFrom} placeholder="2024-03-15" />
      <${Field} label="Until" name="validUntil" defaultValue=${before.validUntil}
        placeholder="No stated end" />
    </div>
    <${Reason} />
  <//>`;
}
