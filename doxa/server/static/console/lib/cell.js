// A value that components can watch.
import { useLayoutEffect, useState } from "../../vendor/preact.js";

export function cell(value) {
  const watchers = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const watcher of watchers) watcher(value);
    },
    use() {
      const [, show] = useState(value);
      useLayoutEffect(() => {
        show(value);
        watchers.add(show);
        return () => watchers.delete(show);
      }, []);
      return value;
    },
  };
}
