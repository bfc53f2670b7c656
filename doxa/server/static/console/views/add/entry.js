// The form around something that is typed in. What it holds outlasts a reload and a refusal.
import { html, useLayoutEffect, useRef, useState } from "../../../vendor/preact.js";
import { useTask } from "../../lib/load.js";
import { route } from "../../lib/route.js";
import { keep, kept, randomId } from "../../lib/storage.js";
import { Guarded } from "../../parts/controls.js";
import { Failure } from "../../parts/states.js";

/**
 * `children` is a function of the draft, and of `bound`, which gives the attributes of one field. `add` gets the draft,
 * and arguments that make it safe to send the same draft again when an answer was lost.
 */
export function Entry({ kind, blank, add, children }) {
  const name = `add.${kind}.${route.get().space}`;
  const [draft, setDraft] = useState(() => kept(name) ?? blank);
  const [task, form] = [useTask(), useRef()];
  const focus = () => form.current?.elements[0].focus();
  useLayoutEffect(focus, []);

  function bound(field) {
    function onInput({ target }) {
      const next = { ...draft, [field]: target.value, id: randomId() };
      setDraft(next);
      keep(name, next);
    }
    return { value: draft[field], onInput, readOnly: task.busy };
  }
  function submitted(event) {
    event.preventDefault();
    task.start(async () => {
      await add(draft, { idempotencyKey: ["String", draft.id] });
      keep(name, null);
      setDraft(blank);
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
