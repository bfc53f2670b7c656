// Where things go on a line of valid time.
import { scaleUtc } from "../../vendor/d3-scale.js";

const DAY = 86_400_000;
const [FIRST, LAST] = ["0001-01-01", "9999-12-31"].map(Date.parse);
const [GAP, PAD, THINNEST] = [6, 10, 6];

export const startOf = (claim) => (claim.validFrom ? Date.parse(claim.validFrom) : -Infinity);
export const endOf = (claim) => (claim.validUntil ? Date.parse(claim.validUntil) : Infinity);
export const within = ([from, until]) => [Math.max(from, FIRST), Math.min(until, LAST)];

/** A period that shows all these times, and `now` too unless that would squeeze them into a corner. */
export function extent(times, now) {
  const finite = times.filter(Number.isFinite);
  if (!finite.length) return [now - 365 * DAY, now + 60 * DAY];
  let [from, until] = [finite.reduce((a, b) => Math.min(a, b)), finite.reduce((a, b) => Math.max(a, b))];
  if (now - until <= Math.max(until - from, 3650 * DAY)) [from, until] = [Math.min(from, now), Math.max(until, now)];
  const span = until - from > 60_000 ? until - from : 3650 * DAY;
  return within([from - span * 0.06, until + span * 0.12]);
}

export function scale(period, width) {
  return scaleUtc().domain(period).range([0, width]).clamp(true);
}

/** The part of the line that an interval covers, in pixels. */
export function covering(x, from, until) {
  const [start, end] = x.domain().map(Number);
  const width = x.range()[1];
  const left = Math.min(x(Math.max(from, start)), width - THINNEST);
  return { left, width: Math.max(x(Math.min(Math.max(until, start), end)) - left, THINNEST) };
}

/** Gives each bar a place for its label, inside it or beside it, and the first lane in which both have room. */
export function pack(bars, width) {
  const placed = bars.map((bar) => {
    const [needed, right] = [bar.labelWidth + 2 * PAD, bar.left + bar.width];
    const rooms = { inside: bar.width, after: width - right, before: bar.left };
    const side =
      Object.keys(rooms).find((each) => rooms[each] >= needed) ??
      Object.keys(rooms).sort((a, b) => rooms[b] - rooms[a])[0];
    const room = Math.min(needed, rooms[side]);
    return {
      ...bar,
      side,
      room,
      start: side === "before" ? bar.left - room : bar.left,
      end: side === "after" ? right + room + GAP : right,
    };
  });
  const ends = [];
  for (const bar of placed.sort((a, b) => a.left - b.left || a.claim.id.localeCompare(b.claim.id))) {
    const free = ends.findIndex((end) => end <= bar.start + 0.5);
    bar.lane = free < 0 ? ends.length : free;
    ends[bar.lane] = bar.end;
  }
  return { bars: placed, lanes: Math.max(ends.length, 1) };
}

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text) {
  ruler.font = "560 13px Inter, system-ui, sans-serif";
  return ruler.measureText(text).width + 2;
}
