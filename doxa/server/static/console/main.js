// Starts the console, and shows the view that the URL names.
import { html, render, useEffect, useErrorBoundary, useLayoutEffect, useRef } from "../vendor/preact.js";
import { identify, session } from "./lib/api.js";
import { keepFocus } from "./lib/focus.js";
import { follow, link } from "./lib/live.js";
import { useLoad } from "./lib/load.js";
import { href, route } from "./lib/route.js";
import { Bar } from "./parts/bar.js";
import { Notice } from "./parts/notice.js";
import { Empty, Failure, Loaded } from "./parts/states.js";
import { Add } from "./views/add/add.js";
import { Ask } from "./views/ask/ask.js";
import { Claim } from "./views/claim/claim.js";
import { Entity } from "./views/entity/entity.js";
import { Profile } from "./views/profile.js";
import { Review } from "./views/review/review.js";
import { Sessions } from "./views/sessions.js";
import { SignIn } from "./views/sign-in.js";
import { NoSpace, Spaces } from "./views/spaces.js";

/** For the views that bring a large library with them. */
function later(path, name) {
  let View;
  return (props) => {
    const loaded = useLoad(async () => (View ??= (await import(path))[name]), [], false);
    return View ? html`<${View} ...${props} />` : html`<${Loaded} ...${loaded} />`;
  };
}

const VIEWS = new Map([
  ["ask", Ask],
  ["add", Add],
  ["profile", Profile],
  ["sessions", Sessions],
  ["entity", Entity],
  ["graph", Entity],
  ["claim", Claim],
  ["review", Review],
  ["ontology", later("./views/ontology/ontology.js", "Ontology")],
  ["operate", later("./views/operate/operate.js", "Operate")],
]);

function Page(props) {
  const [crash, retry] = useErrorBoundary(console.error);
  const { space, found, error } = link.use();
  const View = VIEWS.get(props.view);
  if (crash) return html`<${Failure} error=${crash} retry=${retry} />`;
  if (!props.space) return html`<${Spaces} />`;
  if (!View) return html`<${Empty} title="There is no such page"><a href=${href("ask")}>Back to Ask</a><//>`;
  if (space !== props.space || found === undefined) return html`<${Loaded} error=${error} />`;
  if (!found && !["add", "operate"].includes(props.view)) return html`<${NoSpace} />`;
  return html`<${View} ...${props} />`;
}

function Console() {
  const shown = route.use();
  const { found, error } = link.use();
  const main = useRef();
  const page = JSON.stringify([shown.space, shown.view, shown.view === "operate" || shown.id]);
  useLayoutEffect(() => (shown.space ? follow(shown.space) : link.set({})), [shown.space]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!main.current.contains(document.activeElement)) main.current.focus({ preventScroll: true });
  }, [page]);
  return html`
    <button class="skip" onClick=${() => main.current.focus()}>Skip to the content</button>
    <${Bar} ...${shown} />
    ${found && error && html`<p class="banner" role="status">Not up to date: ${error.message} Trying again.</p>`}
    <main ref=${main} tabindex="-1"><${Page} key=${page} ...${shown} /></main>
    <${Notice} />
  `;
}

function App() {
  const { open, locked, why } = session.use();
  const { error, stale, retry } = useLoad(identify, [], false);
  useEffect(() => {
    const timer = error && !open && !locked && setInterval(retry, 2000);
    return () => clearInterval(timer);
  }, [Boolean(error), open, locked]);
  if (locked) return html`<${SignIn} why=${why} />`;
  return open ? html`<${Console} />` : html`<main><${Loaded} error=${!stale && error} /></main>`;
}

keepFocus();
render(html`<${App} />`, document.body.appendChild(document.createElement("div")));
