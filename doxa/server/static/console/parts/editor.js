// CodeMirror. It lives in a shadow root, where its styles need no inline element.
import * as cm from "../../vendor/codemirror.js";
import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";

const underlined = (colour) => ({ backgroundImage: "none", textDecoration: `underline wavy var(${colour})` });
const dot = (colour) => ({ content: "normal", background: `var(${colour})`, borderRadius: "50%", scale: "0.7" });
const LOOK = cm.EditorView.theme({
  "&": { height: "100%", color: "var(--ink)", fontSize: "13px" },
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

/** `problems` have a line, a severity and a message. `submit` is for Ctrl-Enter. `handle` gets `goTo(line)`. */
export function Editor({ language, label, text, change, submit, problems, handle }) {
  const [host, view, latest] = [useRef(), useRef(), useRef()];
  latest.current = { change, submit };
  const line = (number) => view.current.state.doc.line(Math.min(Math.max(number, 1), view.current.state.doc.lines));

  useLayoutEffect(() => {
    const root = host.current.attachShadow({ mode: "open" });
    const run = () => (latest.current.submit?.(), true);
    const extensions = [
      cm.lineNumbers(),
      cm.highlightActiveLine(),
      cm.history(),
      cm.keymap.of([{ key: "Mod-Enter", run }, ...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.StreamLanguage.define(cm[language]),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.EditorView.contentAttributes.of({ "aria-label": label }),
      cm.EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions[0].isUserEvent("load")) latest.current.change(state.doc.toString());
      }),
      problems ? cm.lintGutter() : [],
      REPLACING,
      LOOK,
    ];
    view.current = new cm.EditorView({ doc: text, extensions, parent: root, root });
    const goTo = (number) => {
      view.current.dispatch({ selection: { anchor: line(number).from }, scrollIntoView: true });
      view.current.focus();
    };
    if (handle) handle.current = { goTo };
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
