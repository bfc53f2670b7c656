// One predicate's row of a timeline, with a span for each claim.
import { html } from "../../../vendor/preact.js";
import { covering, endOf, pack, startOf, textWidth } from "../../lib/layout.js";
import { here, meanwhile } from "../../lib/route.js";
import { number, period, shortened, statusWord, target, verb } from "../../lib/words.js";

const LANE = 32;

export function Row({ predicate, direction, totalCount, claims, name, x, cursor, fresh, more }) {
  const { bars, lanes } = pack(
    claims.map((claim) => {
      const other = shortened(direction === "IN" ? claim.subject.name : target(claim), 60);
      const label = `${claim.negated ? "not " : ""}${other}${
        claim.context ? ` (${shortened(claim.context, 30)})` : ""
      }`;
      return { claim, label, labelWidth: textWidth(label), ...covering(x, startOf(claim), endOf(claim)) };
    }),
    x.range()[1],
  );
  const title = direction === "IN" ? `… ${verb(predicate)} ${name}` : verb(predicate);
  return html`<div class="lane ${claims.length ? "" : "unknown"}" role="group" aria-label=${title}>
    <div class="about">
      <h3 title=${predicate}>${
        direction === "IN"
          ? html`… <bdi>${verb(predicate)}</bdi> <bdi class="quiet">${shortened(name, 30)}</bdi>`
          : title
      }</h3>
      ${claims.some((each) => each.status === "DISPUTED") && html`<span class="tag DISPUTED">disputed</span>`}
      ${
        totalCount > claims.length &&
        html`<span class="small quiet">
        ${number(claims.length)} of ${number(totalCount)}${" "}
        ${
          more
            ? html`<a href=${here({ predicate, direction, skip: null, ...more })}>Show more</a>`
            : "Zoom in for others."
        }
      </span>`
      }
    </div>
    <div class="plot" style=${{ height: `${lanes * LANE}px` }}>
      ${!claims.length && html`<span class="small quiet">Nothing at this revision</span>`}
      ${bars.map(
        (bar) =>
          html`<${Span} key=${bar.claim.id} ...${bar} x=${x} cursor=${cursor} fresh=${bar.claim.revision === fresh} />`,
      )}
    </div>
  </div>`;
}

function Span({ claim, label, left, width, lane, side, room, x, cursor, fresh }) {
  const [from, until] = x.domain().map(Number);
  const idle = cursor !== null && !(startOf(claim) <= cursor && cursor < endOf(claim));
  const marks = { idle, fresh, "open-start": startOf(claim) < from, "open-end": endOf(claim) > until };
  const said = `${label}, ${period(claim)}, ${statusWord(claim.status)}`;
  return html`<a class="span ${claim.status} ${Object.keys(marks)
    .filter((each) => marks[each])
    .join(" ")}"
    href=${meanwhile("claim", claim.id)} title=${said} aria-label=${said}
    style=${{ left: `${left}px`, width: `${width}px`, top: `${lane * LANE}px` }}>
    <i class="swatch">
      ${claim.conflicts
        .filter(({ during }) => startOf(during) < until && endOf(during) > from)
        .map(({ during }) => {
          const part = covering(x, startOf(during), endOf(during));
          return html`<i class="clash" style=${{ left: `${part.left - left}px`, width: `${part.width}px` }} />`;
        })}
    </i>
    <span class=${side} style=${{ maxWidth: `${room}px` }}>
      <bdi>${label}</bdi>${
        side === "inside" && width > room + textWidth(period(claim)) + 20 && html`<small>${period(claim)}</small>`
      }
    </span>
  </a>`;
}
