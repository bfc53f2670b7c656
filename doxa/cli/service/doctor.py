"""`doxa doctor`."""

import sys
from pathlib import Path

import click

from doxa.cli.common import home_option, json_option, server
from doxa.cli.output import print_json, say
from doxa.core.errors import DoxaError


@click.command()
@json_option
@home_option
def doctor(as_json: bool, home: Path | None) -> None:
    """Check Java, Neo4j, indexes, models and disk, and say what to do. The exit status is 1 if anything has failed."""
    from doxa.operations.doctor.machine_checks import Check, State, machine_checks
    from doxa.store.settings import home_folder, setting

    try:
        with server(home) as connection:
            checks = [Check(**each) for each in connection.get("/doctor")]
    except DoxaError as error:
        checks = [] if setting("DOXA_URL") else list(machine_checks(home_folder(home)))
        checks.append(Check("server", State.FAILED, error.message))
    if as_json:
        print_json({"checks": [each._asdict() for each in checks]})
    else:
        for each in checks:
            say(f"{each.state:<8} {each.name:<7} {each.found}")
            if each.advice:
                say(f"{'':<16} {each.advice}")
    sys.exit(any(each.state == State.FAILED for each in checks))
