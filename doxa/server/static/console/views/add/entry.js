// The form around something that is typed in. What it holds outlasts a reload and a refusal.
import { html, useLayoutEffect, useRef } from "../../../vendor/preact.js";
import { draftsOf } from "../../lib/drafts.js";
import { useTask } from "../../lib/load.js";
import { route } from "../../lib/route.js";
import { randomId } from "../../lib/storage.js";
import { Guarded } from "../../parts/controls.js";
import { Failure } from "../../parts/states.js";

const drafts = draftsOf("add");

/**
 * `children` is a function of the draft, and of `bound`, which gives the attributes of one field. `add` gets the draft,
 * and arguments that make it safe to send the same draft again when an answer was lost.
 */
export function Entry({ kind, blank, add, children }) {
  const { space } = route.get();
  const draft = drafts.use(space, kind) ?? blank;
  const [task, form] = [useTask(), useRef()];
  const focus = () => form.current?.elements[0].focus();
  useLayoutEffect(focus, []);

  function bound(field) {
    const onInput = ({ target }) => drafts.keep(space, kind, { ...draft, [field]: target.value, id: randomId() });
    return { value: draft[field], onInput, readOnly: task.busy };
  }
  function submitted(event) {
    event.preventDefault();
    task.start(async () => {
      await add(draft, { idempotencyKey: ["String", draft.id] });
      // One can leave the view, come back and type on before the answer is here.
      if (drafts.get(space, kind)?.id === draft.id) drafts.keep(space, kind, null);
      focus();
    });
  }
  function pressed({ key, ctrlKey, metaKey }) {
    if (key === "Enter" && (ctrlKey || metaKey)) form.current.querySelector(".primary").click();
  }
  return html`<form ref=${form} class="card stack" onSubmit=${submitted} onKeyDown=${pressed}>
    ${children(draft, bound)}
    <${Failure} error=${task.error} />
    <div class="row end"><${Guarded} scope="WRITE" class="primary" aria-busy=${task.busy}>Add<//></div>
  </form>`;
}

/** Null for a field that was left empty. */
export const filled = (text) => text.trim() || null;
