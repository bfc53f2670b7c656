// Hooks that keep a component's data up to date.
import { useEffect, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { graphql } from "./api.js";
import { beat } from "./live.js";
import { route } from "./route.js";

/**
 * Loads at once when `inputs` change, and again after each commit, one request at a time. The last data stays while
 * the next is on its way, and is then `stale` if it was for other inputs. With no `load`, there is no data.
 */
export function useLoad(load, inputs, live = true) {
  const key = JSON.stringify([Boolean(load), inputs]);
  const pulse = beat.use();
  const [state, setState] = useState({});
  const job = useRef();

  useLayoutEffect(() => {
    const controller = new AbortController();
    let [running, again] = [false, false];
    const run = async () => {
      if (running) return void (again = true);
      [running, again] = [true, false];
      job.current.pulse = beat.get();
      const result = await Promise.resolve(load && load(controller.signal)).then(
        (data) => ({ data }),
        (error) => ({ error }),
      );
      if (controller.signal.aborted) return;
      const passing = result.error?.code === "UNAVAILABLE";
      setState((last) => ({ key, ...(passing && last.key === key && { data: last.data }), ...result }));
      running = false;
      if (again) run();
    };
    job.current = { run };
    run();
    return () => controller.abort();
  }, [key]);
  useEffect(() => void (live && job.current.pulse !== pulse && job.current.run()), [pulse]);

  return { data: state.data, error: state.error, stale: state.key !== key, retry: () => job.current.run() };
}

/** Reads `fields` of the space that is shown. `declared` lists their variables; `$revision` is always there. */
export async function readSpace(declared, fields, variables, signal) {
  const query = `query ($space: String!, $revision: Int, ${declared}) {
    space(name: $space, revision: $revision) { ${fields} } }`;
  return (await graphql(query, { space: route.get().space, ...variables }, signal)).space;
}

/** With null for `variables`, it asks nothing. */
export function useSpace(declared, fields, variables = {}) {
  return useLoad(variables && ((signal) => readSpace(declared, fields, variables, signal)), [fields, variables]);
}

/** The value, once it has stopped changing. */
export function useSettled(value, milliseconds) {
  const [settled, settle] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => settle(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** For what a button starts: `start(work)` does nothing while earlier work is under way. */
export function useTask() {
  const [state, setState] = useState({});
  const running = useRef(false);
  async function start(work) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      setState({ data: await work() });
    } catch (error) {
      setState({ error });
    }
    running.current = false;
  }
  return { ...state, start };
}
