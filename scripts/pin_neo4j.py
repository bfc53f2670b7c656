"""For maintainers: resolve Neo4j's jars with Maven and pin them by size and hash.

python scripts/pin_neo4j.py 2026.01.4 2.26.0 > doxa/store/jars.tsv
"""

import argparse
import hashlib
import subprocess
import tempfile
from pathlib import Path

GDS = ("proc", "proc-sysinfo", "opengds-extension", "open-model-catalog")


def resolve(roots: list[tuple[str, str, str]]) -> list[str]:
    dependencies = "".join(
        f"<dependency><groupId>{g}</groupId><artifactId>{a}</artifactId><version>{v}</version></dependency>"
        for g, a, v in roots
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(
            "<project><modelVersion>4.0.0</modelVersion><groupId>doxa</groupId><artifactId>jars</artifactId>"
            f"<version>1</version><dependencies>{dependencies}</dependencies></project>"
        )
        flags = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true", "-DoutputFile=list.txt"]
        subprocess.run(["mvn", "-B", "-q", "dependency:list", *flags], cwd=folder, check=True, capture_output=True)
        return [line.split()[0] for line in Path(folder, "list.txt").read_text().splitlines() if ":jar:" in line]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("neo4j", help="the version of Neo4j Community")
    parser.add_argument("gds", nargs="?", help="the version of OpenGDS that goes with it")
    versions = parser.parse_args()
    roots = [("org.neo4j", "neo4j", versions.neo4j)]
    roots += [("org.neo4j.gds", artifact, versions.gds) for artifact in GDS if versions.gds]
    print("group\tartifact\tversion\tclassifier\tbytes\tsha256")
    for line in sorted(resolve(roots)):
        group, artifact, _, *classifier, version, _, path = line.split(":")
        content = Path(path).read_bytes()
        fields = (group, artifact, version, "".join(classifier), len(content), hashlib.sha256(content).hexdigest())
        print(*fields, sep="\t")


if __name__ == "__main__":
    main()
