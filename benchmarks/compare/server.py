"""The `doxa` command, with `lookup` as its model process. Nothing else is changed."""

from doxa.cli.main import main
from doxa.models import runner

if __name__ == "__main__":
    runner.WORKER = "benchmarks.compare.lookup"
    main()
