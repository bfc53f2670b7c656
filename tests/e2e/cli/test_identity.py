"""The commands that rename, merge and split entities."""


def test_the_commands(served, memory):
    def run(*arguments):
        done = served.invoke("entity", *arguments, "--space", memory.space)
        assert done.returncode == 0, done.stderr
        return done.stdout

    memory.add("Jon Smith", "livesIn", "Oslo", 2020)
    rome = memory.add("John Smith", "livesIn", "Rome", 2022)
    assert "TYPO" in run("near")
    assert "1 claim would change" in run("merge", "Jon Smith", "John Smith", "--dry-run") and memory.revision == 2
    run("merge", "Jon Smith", "John Smith", "--reason", "A typo")
    run("alias", "Jon Smith", "emp-1", "--key")
    run("rename", "emp-1", "Johnny", "--no-keep-alias")
    assert [line.split(" [")[0] for line in run("show", "emp-1").splitlines()] == [
        "Johnny", "  alias: Jon Smith", "  key: emp-1", "  merged: Jon Smith",
    ]  # fmt: skip
    run("unmerge", "Jon Smith")
    run("split", "Johnny", rome, "--key", "emp-2")
    assert memory.timeline(subject="emp-2") == [("Rome", 2022, None)]
