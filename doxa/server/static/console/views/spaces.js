// Choosing a space, and one that is not there.
import { html, useEffect } from "../../vendor/preact.js";
import { graphql } from "../lib/api.js";
import { link } from "../lib/live.js";
import { useLoad } from "../lib/load.js";
import { go, href, route, whole } from "../lib/route.js";
import { counted, moment } from "../lib/words.js";
import { commit, complain } from "../lib/write.js";
import { Guarded, Pager, useTitle } from "../parts/controls.js";
import { Empty, Failure, Loaded } from "../parts/states.js";

const SIZE = 48;
const SPACES = `query ($skip: Int!) { spaces(first: ${SIZE + 1}, skip: $skip) { name revision recordedAt } }`;

export function Spaces() {
  const skip = whole(route.get().params.skip, 0);
  const loaded = useLoad(async (signal) => (await graphql(SPACES, { skip }, signal)).spaces, [skip]);
  useTitle("Spaces");
  useEffect(() => {
    if (loaded.data?.length === 1 && !location.hash) location.replace(href("ask", null, {}, loaded.data[0].name));
  }, [loaded.data]);
  function submitted(event) {
    event.preventDefault();
    go(href("ask", null, {}, event.target.space.value.trim()));
  }
  return html`<div class="stack">
    <div class="heading">
      <h1>Spaces</h1>
      <form class="row" onSubmit=${submitted}>
        <input name="space" aria-label="The name of a space" placeholder="Name, old or new"
          autocomplete="off" required />
        <button>Open</button>
      </form>
    </div>
    <${Loaded} ...${loaded}>${(spaces) => html`
      ${
        !spaces.length &&
        html`<${Empty} title="There is no memory here yet">
        <p>Tell Doxa something, and see what it makes of it. For fictional data, run <code>doxa serve --demo</code>.</p>
        <div class="row">
          <a class="button" href=${href("add", null, {}, "default")}>Type something in</a>
          <a class="button" href=${href("operate", "import", {}, "default")}>Import a file</a>
        </div>
      <//>`
      }
      <div class="tiles">
        ${spaces.slice(0, SIZE).map(
          ({ name, revision, recordedAt }) => html`
          <a class="card" href=${href("ask", null, {}, name)}>
            <h2>${name}</h2>
            <p class="quiet small">${counted(revision, "commit")}${
              recordedAt && html`<br />Last: ${moment(recordedAt)}`
            }</p>
          </a>`,
        )}
      </div>
      <${Pager} name="skip" skip=${skip} size=${SIZE} more=${spaces.length > SIZE} />`}<//>
  </div>`;
}

export function NoSpace() {
  const { error, space } = link.use();
  if (error && error.code !== "NOT_FOUND") return html`<${Failure} error=${error} /><p><a href="#/">All spaces</a></p>`;
  const create = () => commit("The space is made.", "createSpace", {}).catch(complain);
  return html`<${Empty} title="There is no space “${space}” yet">
    <p>It appears here as soon as something is recorded in it.</p>
    <div class="row">
      <${Guarded} scope="WRITE" class="primary" onClick=${create}>Create it<//>
      <a class="button" href=${href("add")}>Type something in</a>
      <a class="button" href=${href("operate", "import")}>Import a file</a>
      <a class="button" href="#/">All spaces</a>
    </div>
  <//>`;
}
