"""`doxa connect`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from doxa.cli.common import home_option, json_option
from doxa.cli.output import print_json, say, tell
from doxa.connect.coding_agents import CODING_AGENTS
from doxa.core.errors import bad_input

if TYPE_CHECKING:
    from doxa.connect.project import Project


@click.command()
@click.argument("agent", type=click.Choice(list(CODING_AGENTS)))
@click.option(
    "--project",
    "folder",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="The project's folder. Default: the current one.",
)
@click.option("--space", metavar="NAME", help="Default: the one that the project has, else a new one of its own.")
@click.option(
    "--hooks/--no-hooks",
    default=None,
    help="Brief the agent when a session starts, and save the session when it ends. Default: as it is.",
)
@click.option("--remove", is_flag=True, help="Take Doxa's entries out again. What it remembers stays.")
@json_option
@home_option
def connect(
    agent: str, folder: Path, space: str | None, hooks: bool | None, remove: bool, as_json: bool, home: Path | None
) -> None:
    """Give a coding agent a memory in one project, and prove that it works."""
    from doxa.connect.project import Project
    from doxa.core.text import check_space
    from doxa.store.settings import home_folder, setting

    if remove and (space is not None or hooks is not None):
        raise bad_input("--remove takes out everything, so it goes with neither --space nor --hooks. Leave those out.")
    project = Project(folder, CODING_AGENTS[agent])
    if not (home or setting("DOXA_HOME")) and (earlier := project.earlier("--home")) and Path(earlier).is_dir():
        home = Path(earlier)
    home, space = home_folder(home), project.space() if space is None else check_space(space)
    done = _disconnect(project, home, space) if remove else _connect(project, home, space, hooks)
    if as_json:
        print_json({"agent": agent, "space": space} | done)
        return
    for path in done["changed"]:
        say(f"Changed {path}.")
    if remove:
        say(f"{agent} is {'no longer' if done['changed'] else 'not'} connected here. Nothing in a space was deleted.")
        return
    say(f"{agent} is {'now' if done['changed'] else 'already'} connected to the space {space}.")
    if done["settings"]:
        say(f"It runs with {', '.join(done['settings'])}, kept in {home / 'agents'} and not in the project.")
    fate = "erased" if done["erased"] else "retracted, since this API key may not erase"
    say(f"A trial claim was recorded, recalled and {fate}.")
    say(
        "Hooks brief it and save its sessions."
        if done["hooks"]
        else "With --hooks, it is briefed and its sessions saved."
    )
    say(project.agent.advice)


def _connect(project: "Project", home: Path, space: str, hooks: bool | None) -> dict[str, Any]:
    from doxa.connect import settings
    from doxa.connect.self_test import prove
    from doxa.home.server_discovery import reach
    from doxa.store.jars import ensure_jars, pinned_jars
    from doxa.store.settings import cache_folder, outside_neo4j, setting

    hooked = project.connect(home, space, hooks)
    file = settings.settings_file(home, space, project.agent.name)
    before = settings.kept(file)
    settings.adopt(file)
    if (old := project.earlier("--space")) and old != space:
        settings.adopt(settings.settings_file(home, old, project.agent.name))
    wanted = settings.current()
    if (secret := settings.secrets_in(wanted)) and file.is_relative_to(project.folder):
        raise bad_input(f"{secret[0]} would be kept in {home}, inside the project. Give a --home outside it.")
    if not (setting("DOXA_URL") or outside_neo4j()):
        ensure_jars(cache_folder(), pinned_jars())  # here, where the progress can be seen
    with reach(home, tell, linger=True), project.saved() as changed:
        settings.keep(file, wanted)
        try:
            erased = prove(project.written(), project.folder)
        except BaseException:
            settings.keep(file, before)
            raise
    return {"changed": list(map(str, changed)), "hooks": hooked, "settings": list(wanted), "erased": erased}


def _disconnect(project: "Project", home: Path, space: str) -> dict[str, Any]:
    from doxa.connect.settings import settings_file

    project.disconnect()
    with project.saved() as changed:
        settings_file(home, space, project.agent.name).unlink(missing_ok=True)
    return {"changed": list(map(str, changed))}
