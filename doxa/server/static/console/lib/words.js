// Times, numbers and names as people read them. All times are in UTC, as in the API.
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const TIME = /^\d{4}(-\d\d(-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?)?)?$/;

/** Milliseconds, or null if it is no time. */
export function instant(text) {
  const [found, , , clock, , , zone] = TIME.exec(text ?? "") ?? [];
  if (!found) return null;
  const parsed = Date.parse(text.replace(" ", "T") + (clock && !zone ? "Z" : ""));
  const day = text.slice(0, 10);
  return Number.isNaN(parsed) || !new Date(day).toISOString().startsWith(day) || day < "0001" ? null : parsed;
}

/** As it can be typed, with no more digits than it needs. */
export function typed(time) {
  return time ? time.replace(/(\.000)Z$/, "Z").replace(/(-01)?(-01)?T00:00:00Z$/, "") : "";
}

function parts(time) {
  const date = new Date(time);
  return [date.getUTCDate(), MONTHS[date.getUTCMonth()], date.getUTCFullYear(), date.toISOString().slice(11, 19)];
}

/** A valid time: 2020 stands for its first instant. */
export function date(time) {
  const [day, month, year, clock] = parts(time);
  if (clock !== "00:00:00") return `${day} ${month} ${year}, ${clock.slice(0, 5)}`;
  return day > 1 ? `${day} ${month} ${year}` : month === "Jan" ? `${year}` : `${month} ${year}`;
}

export function moment(time) {
  const [day, month, year, clock] = parts(time);
  return `${day} ${month} ${year}, ${clock} UTC`;
}

export function period({ validFrom: from, validUntil: until }) {
  if (from) return until ? `${date(from)} – ${date(until)}` : `since ${date(from)}`;
  return until ? `until ${date(until)}` : "timeless";
}

export const number = (count) => count.toLocaleString("en");
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
export const score = (value) => value.toFixed(2).replace("-", "−");
export const lowered = (constant) => constant.toLowerCase().replaceAll("_", " ");
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const statusWord = (status) => (status === "DEPRECATED" ? "retracted" : lowered(status));
export const plain = (value) => (typeof value === "string" ? value : JSON.stringify(value));
export const target = (claim) => claim.object?.name ?? plain(claim.value);

export function verb(predicate) {
  return /^[a-z]+([A-Z][a-z]+)+$/.test(predicate) ? predicate.replace(/[A-Z]/g, " $&").toLowerCase() : predicate;
}

export function shortened(text, most) {
  const letters = [...text.slice(0, 2 * most + 2)];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}
