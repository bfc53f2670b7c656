// The rules of canonization, met and unmet.
import { html } from "../../../vendor/preact.js";
import { counted, lowered, plain, score } from "../../lib/words.js";
import { Icon } from "../../parts/icons.js";

const UNITS = { D: "day", H: "hour", M: "minute", S: "second" };

function duration(text) {
  const [, count, unit] = /^PT?(\d+)(?:\.\d+)?([DHMS])/.exec(text) ?? [];
  return unit && !/^P\d+M/.test(text) ? counted(Number(count), UNITS[unit]) : text;
}

const types = (list) => (list.length ? list.map(lowered).join(", ") : "none");
const WORDS = {
  BELIEVED: (_, is) => ["Believed", is ? "" : "It is retracted or in quarantine"],
  NO_DISPUTE: (_, has) => ["Not in dispute", has ? counted(has, "rival or rebuttal", "rivals or rebuttals") : ""],
  MIN_SOURCES: (least, has) => [`At least ${counted(least, "source")}`, `Has ${has}`],
  MIN_STRENGTH: (least, has) => [`Strength of ${score(least)} or more`, `Has ${score(has)}`],
  MAX_TENSION: (most, has) => [`Tension of ${score(most)} or less`, `Has ${score(has)}`],
  MIN_AGE: (least, is) => [
    least === "P0D" ? "Of any age" : `Known for ${duration(least)}`,
    `Known for ${duration(is)}`,
  ],
  ALLOWED_TYPES: (allowed, has) => [`Stated as ${types(allowed)}`, `Is ${types(has)}`],
  MIN_HELPFUL: (least, has) => [`Found helpful ${counted(least, "time")}`, `Has ${has}`],
};

export function Rules({ claim }) {
  return html`<section class="card stack" aria-label="Canonization rules">
    <h2>${claim.status === "CANONICAL" ? "Rules of canon" : "To become canonical"}</h2>
    <ul class="checks">
      ${claim.rules.map(({ rule, required, actual, met }) => {
        const [asks, has] = WORDS[rule]?.(required, actual) ?? [`${lowered(rule)} ${plain(required)}`, plain(actual)];
        return html`<li class=${met ? "met" : "unmet"}>
          <span role="img" aria-label=${met ? "Met" : "Unmet"}><${Icon} name=${met ? "met" : "unmet"} /></span>
          <span>${asks}</span><span class="small quiet">${has}</span>
        </li>`;
      })}
    </ul>
  </section>`;
}
