"""For maintainers: take the browser libraries from their npm packages, with the licences of all that they hold."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

PACKAGES = """
    graphiql@3.8.2 react@18.3.1 react-dom@18.3.1 graphql@16.9.0
    preact@11.3.0 htm@3.1.1 graphql-ws@6.4.3 d3-scale@4.0.3 cytoscape@3.35.1 @fontsource-variable/inter@5.2.8
    @codemirror/view@6.44.3 @codemirror/state@6.7.6 @codemirror/commands@6.11.2 @codemirror/language@6.13.1
    @codemirror/lint@6.9.8 @codemirror/legacy-modes@6.5.5 @lezer/highlight@1.2.5 cytoscape-fcose@2.2.0
    @codemirror/merge@6.13.0 @codemirror/search@6.7.3
""".split()  # GraphiQL and React are the last releases that have builds which a page can load without a bundler
BUNDLER = "esbuild@0.28.2"
COPIES = [
    "graphiql/graphiql.min.js",
    "graphiql/graphiql.min.css",
    "react/umd/react.production.min.js",
    "react-dom/umd/react-dom.production.min.js",
    "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
    "@fontsource-variable/inter/files/inter-latin-ext-wght-normal.woff2",
]
BUNDLES = {
    "preact.js": """
        import { h } from "preact";
        import htm from "htm";
        export const html = htm.bind(h);
        export { render } from "preact";
        export { useEffect, useErrorBoundary, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
    """,
    "graphql-ws.js": 'export { createClient } from "graphql-ws/client";',
    "d3-scale.js": 'export { scaleUtc } from "d3-scale";',
    "cytoscape.js": """
        import cytoscape from "cytoscape";
        import fcose from "cytoscape-fcose";
        cytoscape.use(fcose);
        export { cytoscape };
    """,
    "codemirror.js": """
        export { EditorState, Prec, Text } from "@codemirror/state";
        export { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
        export { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
        export { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
        export { lintGutter, setDiagnostics } from "@codemirror/lint";
        export { Chunk, unifiedMergeView } from "@codemirror/merge";
        export { openSearchPanel, search, searchKeymap } from "@codemirror/search";
        export { classHighlighter } from "@lezer/highlight";
        export { turtle } from "@codemirror/legacy-modes/mode/turtle";
        export { cypher } from "@codemirror/legacy-modes/mode/cypher";
    """,
}
TARGET = Path(__file__).parents[1] / "doxa" / "server" / "static" / "vendor"


def licences(modules: Path) -> str:
    holders: dict[str, list[str]] = {}
    for manifest in sorted([*modules.glob("*/package.json"), *modules.glob("@*/*/package.json")]):
        package = json.loads(manifest.read_text(encoding="utf-8"))
        if not package["name"].startswith("@types/"):
            files = sorted(each for each in manifest.parent.iterdir() if each.name.lower().startswith("licen"))
            text = files[0].read_text(encoding="utf-8").strip() if files else f"Licence: {package['license']}"
            holders.setdefault(text, []).append(f"{package['name']} {package['version']}")
    return "".join(f"== {', '.join(names)}\n\n{text}\n\n" for text, names in holders.items())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--ignore-scripts", "--prefix", folder, *PACKAGES], check=True)
        modules = Path(folder, "node_modules")
        TARGET.mkdir(exist_ok=True)
        for file in COPIES:
            shutil.copy(modules / file, TARGET)
        for name, source in BUNDLES.items():
            command = ["npx", "--yes", BUNDLER, "--bundle", "--minify", "--format=esm", f"--outfile={TARGET / name}"]
            subprocess.run(command, input=source, text=True, cwd=folder, check=True)
        (TARGET / "LICENSES.txt").write_text(licences(modules), encoding="utf-8")


if __name__ == "__main__":
    main()
