// Correcting, retracting and canonizing a claim.
import { html, useState } from "../../../vendor/preact.js";
import { parseJson, Refusal } from "../../lib/api.js";
import { go, href } from "../../lib/route.js";
import { plain, typed } from "../../lib/words.js";
import { commit } from "../../lib/write.js";
import { Dialog, Field, Guarded } from "../../parts/controls.js";

const WAITS = "The claim is protected, so the change waits for review.";
const Reason = () => html`<${Field} label="Reason, for the log" name="reason" />`;
const about = (claim, reason) => ({ claim: ["ID!", claim.id], reason: ["String", reason.trim() || null] });
const unlessHeld = (done) => (made) => (made.operation === "PROPOSE" ? WAITS : done);

export function Actions({ claim }) {
  const [Open, setOpen] = useState(null);
  const opening = (dialog) => () => setOpen(() => dialog);
  const [gone, canonical] = [claim.status === "DEPRECATED", claim.status === "CANONICAL"];
  const unmet = !canonical && claim.rules.some((each) => !each.met);
  return html`<div class="row">
    ${claim.status === "QUARANTINED" &&
      html`<a class="button" href=${href("review", null, { kind: "QUARANTINE", item: claim.id })}>Review</a>`}
    <${Guarded} scope="WRITE" disabled=${gone} onClick=${opening(Correct)}>Correct<//>
    <${Guarded} scope="WRITE" disabled=${gone} onClick=${opening(Retract)}>Retract<//>
    <${Guarded} scope="REVIEW" class=${canonical ? "" : "primary"} disabled=${unmet}
      title=${unmet ? "It does not meet every rule." : null} onClick=${opening(Canonize)}>
      ${canonical ? "Decanonize" : "Canonize"}
    <//>
    ${Open && html`<${Open} claim=${claim} close=${opening(null)} />`}
  </div>`;
}

function Retract({ claim, close }) {
  const submit = ({ reason }) => commit(unlessHeld("Retracted."), "retract", about(claim, reason));
  return html`<${Dialog} title="Retract this claim" action="Retract" submit=${submit} close=${close}>
    <p>This says that it was never true. Its history stays. If it has only stopped being true, correct its end.</p>
    <${Reason} />
  <//>`;
}

function Canonize({ claim, close }) {
  const [undoing] = useState(claim.status === "CANONICAL");
  const action = undoing ? "Decanonize" : "Canonize";
  const submit = ({ reason }) => commit(`${action}d.`, action.toLowerCase(), about(claim, reason));
  return html`<${Dialog} title="${action} this claim" action=${action} submit=${submit} close=${close}>
    <p>${undoing ? "It stays believed, like any other claim."
      : "What much weaker sources say against it will then wait for review."}</p>
    <${Reason} />
  <//>`;
}

function valueOf(text, original) {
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

function Correct({ claim: current, close }) {
  const [claim] = useState(current);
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
    const [made] = (await commit(unlessHeld("Corrected."), "amend", given, "claims { id }")).claims;
    if (made) go(href("claim", made.id));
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
