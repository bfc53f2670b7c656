import { html } from "../../vendor/preact.js";

const PATHS = {
  back: "M10 3 5 8l5 5",
  on: "m6 3 5 5-5 5",
  play: "M4.5 3v10l8-5z",
  pause: "M5.5 3v10M10.5 3v10",
  theme: "M8 2a6 6 0 0 0 0 12A6 6 0 0 0 8 2v12M10 3v10M12 4.5v7",
  plus: "M3 8h10M8 3v10",
  minus: "M3 8h10",
  met: "m3 8.5 3.5 3.5L13 4.5",
  unmet: "m4 4 8 8M12 4l-8 8",
};

export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}

export function IconButton({ name, label, ...rest }) {
  return html`<button type="button" class="square" aria-label=${label} title=${label} ...${rest}>
    <${Icon} name=${name} />
  </button>`;
}
