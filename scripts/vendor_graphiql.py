"""For maintainers: copy GraphiQL and React from their npm packages, with the licences of all they bundle."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

# The last releases that have builds which a page can load without a bundler.
PACKAGES = ["graphiql@3.8.2", "react@18.3.1", "react-dom@18.3.1", "graphql@16.9.0"]
FILES = [
    "graphiql/graphiql.min.js",
    "graphiql/graphiql.min.css",
    "react/umd/react.production.min.js",
    "react-dom/umd/react-dom.production.min.js",
]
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
        for file in FILES:
            shutil.copy(modules / file, TARGET)
        (TARGET / "LICENSES.txt").write_text(licences(modules), encoding="utf-8")


if __name__ == "__main__":
    main()
