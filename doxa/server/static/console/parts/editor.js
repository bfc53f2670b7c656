// CodeMirror. It lives in a shadow root, where its styles need no inline element.
import * as cm from "../../vendor/codemirror.js";
import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";

/** By default, a long stretch with changes at both ends counts as changed all through. This gives up only on time. */
export const DIFFING = { scanLimit: 1e9, timeout: 1000 };

const underlined = (colour) => ({ backgroundImage: "none", textDecoration: `underline wavy var(${colour})` });
const dot = (colour) => ({ content: "normal", background: `var(${colour})`, borderRadius: "50%", scale: "0.7" });
const tint = (colour, percent) => `color-mix(in srgb, var(${colour}) ${percent}%, transparent)`;
const LOOK = cm.EditorView.theme({
  "&": { height: "100%", maxHeight: "inherit", color: "var(--ink)", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--ink)", padding: "8px 0" },
  ".cm-gutters": { background: "var(--sunk)", color: "var(--quiet)", border: "none" },
  ".cm-activeLine": { background: "var(--hover)" },
  ".cm-tooltip": { background: "var(--card)", border: "1px solid var(--rule)" },
  ".cm-lintRange-error": underlined("--bad"),
  ".cm-lintRange-warning": underlined("--warn"),
  ".cm-lint-marker-error": dot("--bad"),
  ".cm-lint-marker-warning": dot("--warn"),
  ".cm-panels": { background: "var(--sunk)", color: "var(--ink)" },
  ".cm-panels-top": { borderBottom: "1px solid var(--rule)" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--rule)" },
  ".cm-panel.cm-search": { paddingRight: "24px" },
  ".cm-panel.cm-search label": { fontSize: "12.5px", whiteSpace: "nowrap" },
  ".cm-panel.cm-search [name=close]": { color: "inherit", fontSize: "18px" },
  ".cm-textfield, .cm-button, .cm-button:active": {
    font: "inherit",
    color: "inherit",
    background: "var(--card)",
    border: "1px solid var(--edge)",
    borderRadius: "6px",
  },
  ".cm-searchMatch": { background: "var(--marked)" },
  ".cm-searchMatch, .cm-searchMatch span": { color: "var(--ink)" },
  ".cm-searchMatch-selected": { outline: "2px solid var(--amber)" },
  "&.cm-merge-b .cm-changedLine": { background: tint("--good", 10) },
  "&.cm-merge-b .cm-changedText": { background: tint("--good", 22) },
  ".cm-deletedChunk": { background: tint("--bad", 10) },
  ".cm-deletedChunk .cm-deletedLine del": { textDecoration: "line-through" },
  ".cm-collapsedLines": { color: "var(--quiet)", background: "var(--sunk)" },
  ".cm-collapsedLines:before, .cm-collapsedLines:after": { content: '"…"' },
  ".tok-keyword, .tok-meta": { color: "var(--known)" },
  ".tok-string, .tok-literal, .tok-number": { color: "var(--good)" },
  ".tok-atom, .tok-typeName": { color: "var(--link)" },
  ".tok-comment": { color: "var(--quiet)" },
});

// When typing replaces a selection, Chromium would keep its colour with an inline style, which the policy refuses.
const REPLACING = cm.EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

function mount(host, { language, label, text }, more) {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const extensions = [
    more,
    cm.lineNumbers(),
    cm.search({ top: true }),
    cm.keymap.of([...cm.searchKeymap, ...cm.defaultKeymap]),
    cm.StreamLanguage.define(cm[language]),
    cm.syntaxHighlighting(cm.classHighlighter),
    cm.EditorView.contentAttributes.of({ "aria-label": label }),
    LOOK,
  ];
  return new cm.EditorView({ doc: text, extensions, parent: root, root });
}

/** Shows `text`, with the lines that it adds to `original` and those that it takes away. */
export function Difference({ language, label, original, text }) {
  const host = useRef();
  useLayoutEffect(() => {
    const view = mount(host.current, { language, label, text }, [
      cm.EditorState.readOnly.of(true),
      cm.EditorView.lineWrapping,
      cm.unifiedMergeView({ original, mergeControls: false, collapseUnchanged: { margin: 2 }, diffConfig: DIFFING }),
    ]);
    return () => view.destroy();
  }, [original, text]);
  return html`<div class="editor difference" ref=${host} />`;
}

/**
 * `problems` have a line, a severity and a message. `submit` is for Ctrl-Enter.
 * `handle` gets `goTo(line)`, `focus()` and `search()`.
 */
export function Editor({ language, label, text, change, submit, problems, handle }) {
  const [host, view, latest] = [useRef(), useRef(), useRef()];
  latest.current = { change, submit };
  const line = (number) => view.current.state.doc.line(Math.min(Math.max(number, 1), view.current.state.doc.lines));

  useLayoutEffect(() => {
    const run = () => (latest.current.submit?.(), true);
    view.current = mount(host.current, { language, label, text }, [
      cm.highlightActiveLine(),
      cm.history(),
      cm.keymap.of([{ key: "Mod-Enter", run }, ...cm.historyKeymap]),
      cm.EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions[0].isUserEvent("load")) latest.current.change(state.doc.toString());
      }),
      problems ? cm.lintGutter() : [],
      REPLACING,
    ]);
    const goTo = (number) => {
      view.current.dispatch({ selection: { anchor: line(number).from }, scrollIntoView: true });
      view.current.focus();
    };
    if (handle)
      handle.current = { goTo, focus: () => view.current.focus(), search: () => cm.openSearchPanel(view.current) };
    return () => view.current.destroy();
  }, []);

  useLayoutEffect(() => {
    const { state } = view.current;
    if (state.doc.eq(state.toText(text))) return;
    view.current.dispatch({ changes: { from: 0, to: state.doc.length, insert: text }, userEvent: "load" });
  }, [text]);

  useLayoutEffect(() => {
    const marks = (problems ?? [])
      .filter((each) => each.line)
      .map(({ severity, message, line: number }) => {
        const { from, to } = line(number);
        return { from, to, message, severity: severity === "ERROR" ? "error" : "warning" };
      });
    view.current.dispatch(cm.setDiagnostics(view.current.state, marks));
  }, [JSON.stringify(problems)]);

  return html`<div class="editor ${language}" ref=${host} />`;
}
