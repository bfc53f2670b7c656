"""The list of commands, and what a start imports."""

import subprocess
import sys

import pytest

from doxa.cli.main import doxa as commands


@pytest.mark.parametrize(
    ("arguments", "needed"), [("--help", "main"), ("query --help", "common main output reads reads.query")]
)
def test_a_start_imports_no_command_that_is_not_run(arguments, needed):
    script = """import atexit, sys
atexit.register(lambda: print(*sorted(name[9:] for name in sys.modules if name.startswith("doxa.cli."))))
from doxa.cli.main import main
main()"""
    done = subprocess.run([sys.executable, "-c", script, *arguments.split()], capture_output=True, check=True)
    assert done.stdout.decode().splitlines()[-1] == needed


def test_every_command_that_help_lists_is_there():
    assert [each.name for each in commands.commands.values()] == list(commands.commands)


def test_the_server_is_imported_without_the_libraries_of_tables_which_can_follow():
    script = """import gc, sys
from doxa.cli.server_imports import importing_server
with importing_server():
    import doxa.server.serve
assert not {"pandas", "pyarrow"} & sys.modules.keys() and gc.isenabled()
import pandas, pyarrow"""
    subprocess.run([sys.executable, "-c", script], check=True)
