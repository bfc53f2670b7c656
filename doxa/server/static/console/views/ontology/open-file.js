// Opens a file as the draft of a document.
import { html, useRef, useState } from "../../../vendor/preact.js";
import { go, here } from "../../lib/route.js";
import { complain, notice } from "../../lib/write.js";
import { Dialog, Field } from "../../parts/controls.js";
import { drafts, readStored } from "./document.js";
import { textOf } from "./file-text.js";

/** `names` are those of the space's documents, and `drafted` of those that have a draft. */
export function OpenFile({ space, names, drafted }) {
  const [input, [opened, setOpened]] = [useRef(), useState(null)];
  async function chosen({ target }) {
    const [file] = target.files;
    if (!file) return;
    try {
      setOpened({ file: file.name, text: await textOf(file), name: file.name.replace(/(?<=.)\.[^.]*$/, "") });
      if (notice.get()?.failed) notice.set(null);
    } catch (error) {
      complain(error);
    }
    target.value = "";
  }
  const name = opened?.name.trim();
  async function open() {
    drafts.keep(space, name, { text: opened.text, base: await readStored(name) });
    go(here({ tab: "edit", document: name, skip: null, version: null }));
  }
  const effect = drafted.includes(name)
    ? html`<b>It replaces your draft of this document, which you have not applied.</b>`
    : names.includes(name)
      ? "It becomes a draft that replaces this document's text when you apply it."
      : "It becomes the draft of a new document. Nothing changes until you apply it.";
  return html`
    <button onClick=${() => input.current.click()}>Open a file</button>
    <input type="file" hidden ref=${input} onChange=${chosen} />
    ${
      opened &&
      html`<${Dialog} title="Open “${opened.file}”" action="Open as a draft" submit=${open}
        close=${() => setOpened(null)}>
      <${Field} label="As the document" value=${opened.name} required
        onInput=${({ target }) => setOpened({ ...opened, name: target.value })} />
      <p aria-live="polite">${effect}</p>
    <//>`
    }`;
}
