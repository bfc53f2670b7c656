// The scale of valid time, for the charts that have one.
import { html, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { date } from "../lib/words.js";

export function useWidth() {
  const [element, [width, setWidth]] = [useRef(), useState(0)];
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(element.current.clientWidth));
    observer.observe(element.current);
    setWidth(element.current.clientWidth);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}

export function ticks(x) {
  const width = x.range()[1];
  return x.ticks(Math.max(2, Math.floor(width / 110))).filter((each) => x(each) > 16 && x(each) < width - 16);
}

/** `clear` is a place in pixels that no label may cover. */
export function Ticks({ x, clear }) {
  return ticks(x)
    .filter((each) => !(Math.abs(x(each) - clear) < 26))
    .map(
      (each) =>
        html`<span key=${+each} class="tick"
          style=${{ left: `${x(each)}px` }}>${date(each).replace(/.*, /, "")}</span>`,
    );
}
