// The top of every page.
import { html } from "../../vendor/preact.js";
import { session } from "../lib/api.js";
import { link } from "../lib/live.js";
import { useSpace } from "../lib/load.js";
import { href } from "../lib/route.js";
import { signOut } from "../lib/storage.js";
import { switchTheme, theme } from "../lib/theme.js";
import { capital, number } from "../lib/words.js";
import { Finder } from "./finder.js";
import { IconButton } from "./icons.js";

function Waiting() {
  const count = useSpace("", "reviewQueue(first: 0) { totalCount }").data?.reviewQueue.totalCount;
  return count > 0 && html`<span class="count">${number(count)}</span>`;
}

export function Bar({ space, view }) {
  const { found, live } = link.use();
  const { key } = session.use();
  const other = theme.use() === "dark" ? "light" : "dark";
  return html`<header class="bar">
    <a class="brand" href="#/" title="All spaces"><img src="/static/console/icon.svg" alt="" />Doxa</a>
    ${
      space &&
      html`<a class="space" href="#/" title="Choose another space">${space}</a>
      <nav aria-label="Views">
        ${["ask", "add", "profile", "sessions", "review", "ontology", "operate"].map(
          (name) => html`<a href=${href(name)} aria-current=${name === view ? "page" : null}>
            ${capital(name)}${name === "review" && found && html`<${Waiting} key=${space} />`}
          </a>`,
        )}
      </nav>`
    }
    <div class="tools">
      ${
        found &&
        html`<${Finder}
        key=${space} /><span class="pulse ${live ? "live" : ""}">${live ? "Live" : "Offline"}</span>`
      }
      <${IconButton} name="theme" label="Switch to the ${other} theme" onClick=${switchTheme} />
      ${key && html`<button title="Signed in as ${key.name} (${key.scope})" onClick=${signOut}>Sign out</button>`}
    </div>
  </header>`;
}
