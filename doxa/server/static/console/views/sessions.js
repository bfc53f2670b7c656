// The sessions of a space, and the transcript of one.
import { html, useEffect, useRef } from "../../vendor/preact.js";
import { useSpace } from "../lib/load.js";
import { adjust, href, whole } from "../lib/route.js";
import { counted, date, number } from "../lib/words.js";
import { Pager, useTitle } from "../parts/controls.js";
import { Empty, Loaded } from "../parts/states.js";
import { Backlog, TEXT, Texts } from "../parts/texts.js";

const [SIZE, TURNS, MOST_TURNS] = [30, 100, 10_000];
const SESSION = "name observationCount startedAt lastObservedAt closed";
const SESSIONS = `sessions(first: ${SIZE + 1}, skip: $skip) { ${SESSION} }`;
const TRANSCRIPT = `session(name: $name) { ${SESSION} }
  observations(session: $name, first: $first) { nodes { ${TEXT} } pageInfo { hasNextPage } }`;

export function Sessions({ id, params }) {
  useTitle(id ?? "Sessions");
  return id ? html`<${Transcript} name=${id} params=${params} />` : html`<${List} skip=${whole(params.skip, 0)} />`;
}

function About({ session: { observationCount, startedAt, lastObservedAt, closed } }) {
  const dates = [...new Set([startedAt, lastObservedAt].map(date))].join(" – ");
  return html`<span class="quiet">${counted(observationCount, "turn")}, ${dates}</span>
    ${closed && html`<span class="tag">closed</span>`}`;
}

function List({ skip }) {
  return html`<div class="stack reading">
    <h1>Sessions</h1>
    <${Loaded} ...${useSpace("$skip: Int!", SESSIONS, { skip })}>${({ sessions }) => html`
      ${
        sessions.length
          ? html`<ol class="card list">${sessions.slice(0, SIZE).map(
              (each) => html`<li class="row side">
            <a href=${href("sessions", each.name)}>${each.name}</a>
            <span class="line"><${About} session=${each} /></span>
          </li>`,
            )}</ol>`
          : html`<${Empty} title="There is no conversation here">
            <a href=${href("add")}>Type a few lines</a>, or <a href=${href("operate", "import")}>import one</a>.
          <//>`
      }
      <${Pager} name="skip" skip=${skip} size=${SIZE} more=${sessions.length > SIZE} />`}<//>
  </div>`;
}

function Transcript({ name, params }) {
  const first = Math.min(whole(params.first, TURNS), MOST_TURNS);
  const loaded = useSpace("$name: String!, $first: Int!", TRANSCRIPT, { name, first });
  const more = loaded.data?.observations.pageInfo.hasNextPage;
  const showMore = () => adjust({ first: Math.min(2 * first, MOST_TURNS) });
  const reached = useRef();
  useEffect(() => {
    if (!params.turn || reached.current === params.turn || !loaded.data || loaded.stale) return;
    const turn = document.getElementById(params.turn);
    if (!turn) return void (more && first < MOST_TURNS && showMore());
    reached.current = params.turn;
    turn.scrollIntoView({ block: "center" });
    turn.focus({ preventScroll: true });
  }, [loaded.data, params.turn]);

  return html`<${Loaded} ...${loaded}>${({ session, observations }) => {
    if (!session)
      return html`<${Empty} title="There is no such session"><a href=${href("sessions")}>All sessions</a><//>`;
    return html`<div class="stack">
      <div><h1>${session.name}</h1><p class="line"><${About} session=${session} /></p></div>
      <p class="small quiet">
        Words that gave a claim are <mark>marked</mark>, or <s>struck out</s> if it no longer holds.
      </p>
      <${Backlog} />
      <div class="card"><${Texts} label="Transcript" texts=${observations.nodes} chosen=${params.turn} /></div>
      ${
        more &&
        html`<div class="pager">${
          first < MOST_TURNS
            ? html`<button onClick=${showMore}>Show more</button>`
            : `Only the first ${number(MOST_TURNS)} turns are shown.`
        }</div>`
      }
    </div>`;
  }}<//>`;
}
