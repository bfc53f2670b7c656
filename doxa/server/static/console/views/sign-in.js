import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { identify, Refusal } from "../lib/api.js";
import { useTask } from "../lib/load.js";
import { keepSecret } from "../lib/storage.js";
import { Field, useTitle } from "../parts/controls.js";
import { Failure } from "../parts/states.js";

export function SignIn({ why }) {
  const [task, form] = [useTask(), useRef()];
  useTitle("Sign in");
  useLayoutEffect(() => form.current.secret.focus(), []);
  function submitted(event) {
    event.preventDefault();
    const secret = form.current.secret.value.trim().replace(/^Bearer\s+/i, "");
    task.start(async () => {
      if (!/^[!-~]+$/.test(secret)) throw new Refusal("BAD_INPUT", "That is not an API key. Paste its secret alone.");
      keepSecret(secret, form.current.remember.checked);
      await identify();
    });
  }
  return html`<main>
    <form ref=${form} class="card stack sign-in" onSubmit=${submitted}>
      <h1 class="brand"><img src="/static/console/icon.svg" alt="" />Sign in to Doxa</h1>
      <${Field} label="API key" name="secret" type="password" required />
      <label class="check"><input type="checkbox" name="remember" />Stay signed in on this device</label>
      <${Failure} error=${task.error ?? (why && { code: "UNAUTHENTICATED", message: why })} />
      <button class="primary" aria-busy=${task.busy}>Sign in</button>
      <p class="quiet small">To make a key, run this on the server:<br />
        <code>doxa key create NAME --scope review</code></p>
    </form>
  </main>`;
}
