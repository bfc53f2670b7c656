// Importing files, by dropping them on the page.
import { html, useEffect, useRef, useState } from "../../../vendor/preact.js";
import { may } from "../../lib/api.js";
import { add, uploads } from "../../lib/uploads.js";
import { History, useImports } from "./import/history.js";
import { Fields, HowToRead } from "./import/options.js";
import { Upload } from "./import/upload.js";

const IN_SIGHT = ["dryRun", "untrusted"];

export function Import({ space }) {
  const [options, setOptions] = useState({});
  const imports = useImports();
  function take(files) {
    for (const file of files) add(file, space, options);
    if (files.length) setOptions({});
  }
  const over = useDrop((files) => may("WRITE") && take(files));
  const form = { options, change: setOptions };
  const isReverted = ({ report }) =>
    imports.data?.imports.some((each) => each.id === report?.importId && each.reverted);
  return html`
    <label class="drop ${over ? "over" : ""}">
      <input type="file" multiple disabled=${!may("WRITE")}
        onChange=${({ target }) => (take([...target.files]), (target.value = ""))} />
      <b>${
        may("WRITE")
          ? html`Drop files here to import them into “<bdi>${space}</bdi>”, or choose some`
          : "Importing needs a key with the scope WRITE"
      }</b>
      <span class="quiet">Claims in CSV, xlsx, JSON or RDF; chat exports, transcripts and notes</span>
      <span class="small quiet">
        A table has the columns <code>subject</code>, <code>predicate</code> and <code>object</code>,
        or else you choose what its columns are.</span>
    </label>
    <section class="stack" aria-label="Options for the next drop">
      <div class="row"><span class="quiet">For the next drop only:</span>
        <${Fields} names=${IN_SIGHT} ...${form} /></div>
      <${HowToRead} without=${IN_SIGHT} ...${form} />
    </section>
    ${uploads
      .use()
      .filter((each) => each.space === space)
      .map((upload) => html`<${Upload} key=${upload.id} upload=${upload} reverted=${isReverted(upload)} />`)}
    <${History} loaded=${imports} />`;
}

/** Gives `take` the files that are dropped anywhere on the page, and says whether some are being held over it. */
function useDrop(take) {
  const [latest, [over, setOver]] = [useRef(), useState(false)];
  latest.current = take;
  useEffect(() => {
    const listening = new AbortController();
    function heard(event) {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") latest.current([...event.dataTransfer.files]);
    }
    for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, heard, listening);
    return () => listening.abort();
  }, []);
  return over;
}
