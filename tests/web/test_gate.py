"""Who gets in, and what a page may not make the server do."""

import socket

import httpx
import pytest
from helpers import EXPERIMENTER, FIXTURES, cli

from classeval_weka.web.gate import UPLOAD_MEGABYTES, Access


@pytest.fixture
def stranger(server):
    with httpx.Client(base_url=server.base, trust_env=False) as client:
        yield client


@pytest.mark.parametrize("path", ["/", "/runs", "/static/page.js", "/nowhere", "/?token=é"])
def test_nothing_is_served_without_the_token(stranger, path):
    assert stranger.get(path).status_code == 403
    assert stranger.post("/data", data={"bundled": "zoo"}).status_code == 403


def test_the_printed_address_sets_a_cookie_that_scripts_cannot_read(server, stranger):
    assert server.address.startswith("http://127.0.0.1:")
    first = stranger.get(server.address)
    assert first.status_code == 200
    assert server.token not in first.text
    assert "HttpOnly; SameSite=Strict" in first.headers["set-cookie"]
    assert "default-src 'none'; script-src 'self'" in first.headers["content-security-policy"]
    assert stranger.get("/runs").status_code == 200


def test_the_token_leaves_the_address_bar(server, visit):
    assert visit("/runs").url == f"{server.base}/runs"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_token(server, headers):
    assert server.client.get("/", headers=headers).status_code == 403
    assert server.client.post("/data", data={"bundled": "zoo"}, headers=headers).status_code == 403


def test_a_shared_workbench_answers_to_its_own_name_and_to_addresses_only():
    shared, own = Access("0.0.0.0", 1), socket.gethostname().lower()
    assert shared.address.startswith(f"http://{socket.gethostname()}:1/")
    assert all(map(shared.answers_to, [own, "192.0.2.7", "localhost"]))
    assert not shared.answers_to("example.org")
    assert not Access("127.0.0.1", 1).answers_to("192.0.2.7")


def test_an_upload_over_the_limit_is_refused_unread(server):
    assert f"Up to {UPLOAD_MEGABYTES} MB" in server.client.get("/").text
    head = (
        f"POST /data?token={server.token} HTTP/1.1\r\nHost: localhost\r\n"
        f"Content-Length: {(UPLOAD_MEGABYTES << 20) + 1}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", httpx.URL(server.base).port)) as connection:
        connection.sendall(head.encode())
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert server.client.post("/data", content=iter([b"bundled=zoo"])).status_code == 411


@pytest.mark.parametrize("name", ["iris.model", "iris.csv"])
def test_no_model_gets_in_under_any_name(server, iris_run, name):
    files = {"files": (name, (EXPERIMENTER / "iris_j48.model").read_bytes())}
    for path in ("/data", "/check", f"{iris_run}/predict"):
        assert "can run code" in server.send(path, files=files)["problem"]


def test_no_path_is_read_from_a_request(server, iris_run, write):
    costs = str(write("costs.txt", "2 2\n0 1\n1 0\n"))
    data = str(write("mine.csv", "x,y\n1,a\n2,b\n"))
    usual = {"data": "weather", "learners": "1"}
    for form in (
        {"data": data},
        {"cost": costs},
        {"mode": "test", "test": data},
        {"activity": "sweep", "learners": costs},
    ):
        assert "problem" in server.send("/new", **usual | form)
    assert "problem" in server.send("/data", bundled=data)
    assert "problem" in server.send("/check", text="Scheme: J48", data=data)
    for path in ("files/..%2Fentry.json", "files/result.json", "pictures/99"):
        assert server.client.get(f"{iris_run}/{path}").status_code == 404


def test_a_files_name_never_leaves_its_folder(server):
    number = server.add_data("../../~escaped.csv", "x,y\n1,a\n2,b\n")
    kept = [path.relative_to(server.workspace) for path in server.workspace.rglob("*escaped*")]
    assert [path.as_posix() for path in kept] == [f"data/{number}/inputs/escaped.csv"]


def test_schemes_pass_the_guard_wherever_a_page_gives_them(server, tmp_path):
    target = tmp_path / "written.txt"
    writing = f"weka.filters.unsupervised.attribute.StringToWordVector -dictionary {target}"
    loading = f"weka.classifiers.misc.SerializedClassifier -model {target}"
    answers = [
        server.send("/learners/paste", pasted=loading),
        server.send("/learners/new", scheme=loading),
        server.send("/learners/new", **{"scheme": "Bagging", "scheme/classifier": loading}),
        server.send("/learners/new", **{"scheme": "J48", "steps/0": writing}),
    ]
    assert ["was not run" in answer["problem"] for answer in answers] == [True] * 4
    # The filter writes only for data with text.
    notes = server.add_data("notes.arff", (FIXTURES / "strangers" / "notes.arff").read_bytes())
    run = server.send("/new", data=notes, learners="1", filters=writing)
    assert "was not run" in (run.get("problem") or server.text_once(run["address"], "failed"))
    assert not target.exists()


def test_a_picture_can_run_no_script(server, iris_run):
    picture = server.client.get(f"{iris_run}/pictures/0")
    assert picture.headers["content-type"] == "image/svg+xml"
    assert picture.headers["content-security-policy"].endswith("sandbox")


def test_a_taken_port_or_workspace_is_a_clear_error(server, tmp_path):
    taken = cli("serve", "--port", httpx.URL(server.base).port, "--workspace", tmp_path / "new")
    assert (taken.code, "--port 0 takes a free port" in taken.err) == (2, True)
    shared = cli("serve", "--port", 0, "--workspace", server.workspace)
    assert (shared.code, "Another workbench is using" in shared.err) == (2, True)
