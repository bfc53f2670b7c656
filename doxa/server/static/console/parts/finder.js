// Goes to an entity, by part of its name.
import { html, useRef, useState } from "../../vendor/preact.js";
import { useKeys } from "../lib/keys.js";
import { useSettled, useSpace } from "../lib/load.js";
import { go, meanwhile, route } from "../lib/route.js";

const FIELDS = "searchEntities(text: $text, first: 8) { id name keys }";

export function Finder() {
  const [[text, type], [chosen, choose], [entered, enter]] = [useState(""), useState(0), useState(false)];
  const input = useRef();
  const asked = useSettled(text.trim(), entered ? 0 : 80);
  const { data, error, stale } = useSpace("$text: String!", FIELDS, asked ? { text: asked } : null);
  const current = !stale && asked === text.trim();
  const found = (text.trim() && data?.searchEntities) || [];
  useKeys({ "/": () => input.current.focus() });

  function open(entity) {
    type("");
    enter(false);
    input.current.blur();
    go(meanwhile(route.get().view === "graph" ? "graph" : "entity", entity.id));
  }
  function pressed(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && found.length) choose((chosen + step + found.length) % found.length);
    else if (event.key === "Enter" && !event.isComposing) enter(true);
    else if (event.key === "Escape") input.current.blur();
    else return;
    event.preventDefault();
  }
  function typed(event) {
    type(event.target.value);
    choose(0);
    enter(false);
  }
  if (entered && current && found[chosen]) queueMicrotask(() => open(found[chosen]));

  const shared = (entity) => found.some((other) => other !== entity && other.name === entity.name);
  return html`<div class="finder">
    <input ref=${input} role="combobox" aria-label="Find an entity" placeholder="Find an entity" maxlength="500"
      aria-expanded=${found.length > 0} aria-controls="found"
        aria-activedescendant=${found[chosen] && `found-${chosen}`}
      autocomplete="off" value=${text} onInput=${typed} onKeyDown=${pressed} onBlur=${() => type("")} />
    <kbd aria-hidden="true">/</kbd>
    <ul id="found" role="listbox" aria-label="Entities" hidden=${!text.trim()}
      onMouseDown=${(event) => event.preventDefault()}>
      ${found.map(
        (
          entity,
          index,
        ) => html`<li id="found-${index}" role="option" aria-selected=${index === chosen} onClick=${() => open(entity)}>
          <bdi>${entity.name}</bdi> ${shared(entity) && html`<span class="quiet">${entity.keys[0] ?? entity.id}</span>`}
        </li>`,
      )}
      ${
        !found.length &&
        html`<li class="quiet" role="none">${current ? (error?.message ?? "No name holds that.") : "Looking…"}</li>`
      }
    </ul>
  </div>`;
}
