"""`doxa query`, `doxa cypher`, and how commands find a server."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from doxa.cli.main import doxa as commands
from doxa.cli.reads.cypher import Shell
from doxa.core.errors import DoxaError
from doxa.home.connection import ServerConnection
from doxa.schema.write_inputs import EraseTarget
from doxa.store.ownership import Ownership
from tests.support.processes import doxa, eventually, free_port


def test_query_prints_the_response_and_fails_with_the_code(served):
    query = "query($s: String!) { space(name: $s) { revision } }"
    done = served.doxa("query", "-", "--variables", '{"s": "demo"}', "--json", input="\ufeff" + query)
    assert (done.returncode, json.loads(done.stdout)) == (0, {"data": {"space": {"revision": 6}}})
    done = served.doxa("query", query, "--variables", '{"s": "none"}')
    assert done.returncode == 1 and "error [NOT_FOUND]: There is no space 'none'" in done.stderr


def test_cypher_prints_tables_in_which_text_stays_text(served, memory):
    memory.add("[bold]Ada", "likes", "京都")
    returned = "RETURN o.name AS what, '\x1b[31m' + s.name AS who, $n + 1 AS n"
    statement = "MATCH (s)-[:CLAIM {space: $space}]->(o) " + returned
    done = served.doxa("cypher", statement, "--space", memory.space, "--param", "n=1")
    assert done.stdout.splitlines()[::2] == ["what  who                  n", "京都  \\u001b[31m[bold]Ada  2"]
    done = served.doxa("cypher", "UNWIND [1, 2] AS n RETURN n", "--max-rows", "1", "--json")
    assert json.loads(done.stdout) == {"columns": ["n"], "rows": [[1]], "truncated": True}


def test_cypher_refuses_a_write_and_runs_named_queries(served):
    done = served.doxa("cypher", "CREATE (n)", "--json")
    assert done.returncode == 1 and json.loads(done.stdout)["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    assert "Eastmoor" in served.doxa("cypher", "--named", "disputes", "--space", "demo").stdout
    assert "--param entity=" in served.doxa("cypher", "--named", "history", "--space", "demo").stderr


def test_the_prompt_takes_several_lines_survives_errors_and_keeps_history(served, tmp_path, capsys):
    typed = "RETURN\n6 * 7 AS answer;\nCREATE (n);\n:history ada example\n:quit\n"
    with (
        create_pipe_input() as keys,
        create_app_session(keys, DummyOutput()),
        ServerConnection(served.url) as connection,
    ):
        keys.send_text(typed)
        Shell(connection, {"space": "demo"}, 100, 30, as_json=False).prompt(tmp_path / "history")
    printed = capsys.readouterr()
    assert "42" in printed.out and "Northwick" in printed.out and "[FORBIDDEN]" in printed.err
    assert "6 * 7" in (tmp_path / "history").read_text()


def test_erase_takes_every_target_of_the_mutation(served, memory):
    assert set(commands.commands["erase"].params[0].type.choices) == set(EraseTarget.__annotations__)
    memory.record(observations=[{"text": "A private word.", "session": "monday"}])
    done = served.doxa("erase", "session", "monday", "--yes", "--json", "--space", memory.space)
    assert json.loads(done.stdout)["erasure"]["observations"] == 1


def test_an_error_keeps_its_extensions(served, memory):
    query = "mutation($space: String!, $claim: ID!) { canonize(space: $space, claim: $claim) { revision } }"
    with ServerConnection(served.url) as connection, pytest.raises(DoxaError) as caught:
        connection.ask(query, space=memory.space, claim=memory.add("Ada", "likes", "tea"))
    assert caught.value.formatted()["extensions"].keys() == {"code", "unmet"}


def test_doxa_url_names_the_server(served, tmp_path):
    env = {"DOXA_HOME": str(tmp_path / "unused")}
    assert doxa("query", "{ __typename }", env=env | {"DOXA_URL": served.url + "/graphql"}).returncode == 0
    done = doxa("query", "{ __typename }", env=env | {"DOXA_URL": f"http://127.0.0.1:{free_port()}"})
    assert done.returncode == 1 and "[UNAVAILABLE]" in done.stderr and not (tmp_path / "unused").exists()


def test_with_no_server_commands_share_one_that_stops_after_them(outside, tmp_path):
    env = outside | {"DOXA_HOME": str(tmp_path)}
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: doxa("query", "{ __typename }", env=env), range(3)))
    assert [each.returncode for each in runs] == [0, 0, 0], runs
    assert any("one starts for this command" in each.stderr for each in runs)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOXA_NEO4J_URI", outside["DOXA_NEO4J_URI"])
        eventually(lambda: not Ownership(tmp_path).owned(), 30)


def test_a_server_that_cannot_start_says_why_through_the_command(outside, tmp_path):
    done = doxa("query", "{ __typename }", env=outside | {"DOXA_HOME": str(tmp_path), "DOXA_NEO4J_DATABASE": "none"})
    assert done.returncode == 1 and "[UNAVAILABLE]: Neo4j has no database of that name" in done.stderr


def test_serve_refuses_other_addresses_and_a_port_in_use(served, outside, tmp_path):
    env = {"DOXA_HOME": str(tmp_path)}
    done = doxa("serve", "--host", "0.0.0.0", env=env | outside)
    assert done.returncode == 1 and "not a loopback address" in done.stderr
    done = doxa("serve", "--port", served.port, env=env)
    assert done.returncode == 1 and "Give another --host or --port" in done.stderr and not (tmp_path / "neo4j").exists()


def test_a_claim_is_corrected_ended_retracted_and_brought_back(served, memory):
    memory.add("Ada", "livesIn", "Olso", 2010)
    memory.add("Ada", "livesIn", "Rome", 2020)

    def run(*arguments, code=0):
        done = CliRunner().invoke(commands, [*arguments, "--space", memory.space], env={"DOXA_URL": served.url})
        assert done.exit_code == code, done.output
        return done.output

    def homes():
        found = memory.claims(select="id object { name } validFrom validUntil", when={"anytime": True})
        ids.update((each["object"]["name"], each["id"]) for each in found)
        return [(each["object"]["name"], each["validFrom"][:4], (each["validUntil"] or "")[:4]) for each in found]

    ids = {}
    before = homes()
    assert "Nothing would change" in run("correct", ids["Olso"], code=1)
    run("correct", ids["Olso"], "--object", "Oslo", "--dry-run")
    assert homes() == before
    run("correct", ids["Olso"], "--object", "Oslo")
    assert homes() == [("Oslo", "2010", "2020"), ("Rome", "2020", "")]
    run("retract", ids["Rome"])
    assert homes() == [("Oslo", "2010", "")]
    run("revert", "--revision", "4")
    run("end", ids["Rome"], "--at", "2022")
    assert homes() == [("Oslo", "2010", "2020"), ("Rome", "2020", "2022")]
    assert "either --revision or --import-id" in run("revert", code=1)
    assert "Olso" in run("recall", "Where does Ada live?", "--revision", "1")
