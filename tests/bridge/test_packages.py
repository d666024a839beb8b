"""WEKA packages of our own making, from zip files and from a repository on loopback."""

import os
import shutil
import socket
import subprocess
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import cli, python, spawn
from hypothesis import given
from hypothesis import strategies as st

from classeval_weka.bridge import classes, jvm, settings
from classeval_weka.bridge.package_loading import Requirement, requirements

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="no javac to build schemes with")
SOURCES = {"Plain": "weka.classifiers.rules.OneR", "Fancy": "Plain"}


def description(name, version, depends="weka (>=3.7.1)"):
    return f"PackageName={name}\nVersion={version}\nTitle=A test\nDepends={depends}\n"


def plain_with(entries):
    return {"Description.props": description("plain", "3.0.0") + entries}


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A repository in which fancy needs plain, and plain's newest versions do not suit."""
    folder = tmp_path_factory.mktemp("repository")
    for name, parent in SOURCES.items():
        source = f"package weka.classifiers.own; public class {name} extends {parent} {{}}"
        (folder / f"{name}.java").write_text(source)
    javac = ["javac", "--release", "11", "-cp", settings.weka_jar(), "-d", "."]
    subprocess.run([*javac, "Plain.java", "Fancy.java"], cwd=folder, check=True)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
    address = f"http://127.0.0.1:{server.server_port}"
    for name, version, depends in (
        ("plain", "2.0.0", "weka (>=4.0.0)"),
        ("plain", "1.4.0", "weka (>=3.7.1)\nOSName=Plan9"),
        ("plain", "1.3.0", "weka (>=3.7.1)\nJVMVersion=1.8"),
        ("plain", "1.2.0", "weka (>=3.7.1)\nDisabled=true"),
        ("plain", "1.1.0", "weka (>=3.7.1)"),
        ("plain", "1.0.0", "weka (>=3.7.1)"),
        ("fancy", "1.0.0", "weka (>=3.7.1), plain (>=1.0.0)"),
    ):
        entry, text = (
            f"weka/classifiers/own/{name.title()}.class",
            description(name, version, depends),
        )
        jar = zipped(folder / "built.jar", {entry: (folder / entry).read_bytes()})
        files = {"Description.props": text, f"{name}.jar": jar.read_bytes()}
        archive = zipped(folder / f"{name}{version}.zip", files)
        (folder / name).mkdir(exist_ok=True)
        (folder / name / f"{version}.props").write_text(
            f"{text}PackageURL={address}/{archive.name}"
        )
        with (folder / name / "versions.txt").open("a") as versions:
            print(version, file=versions)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield folder, address
    server.shutdown()
    server.server_close()


@pytest.fixture
def closed_port():
    """Bound but not listening, so that nobody else can have it and every connection is refused."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def folder(tmp_path, monkeypatch, closed_port):
    """A folder of the test's own. The JVM that the tests share loads nothing from it."""
    monkeypatch.setenv("CLASSEVAL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CLASSEVAL_REPOSITORY", closed_port)
    monkeypatch.setattr(classes, "load_packages", lambda names: None)
    assert cli("packages", "list", "--json").json["packages"] == []
    return tmp_path / "home" / "packages"


def versions(ran):
    return {package["name"]: package["version"] for package in ran.json["packages"]}


@pytest.mark.slow
def test_later_commands_use_a_package_and_the_one_it_needs_without_a_flag(site, folder, tmp_path):
    (tmp_path / "tmp").mkdir()
    environment = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
    installing = python(
        "import classeval_weka as cw\n"
        f"found = cw.install_packages('fancy', repository={site[1]!r})\n"
        "print([(p.name, p.version, p.schemes) for p in found.packages])\n"
        "print([entry.name for entry in cw.schemes('own') if entry.group == 'own'])\n"
        "print(cw.describe_scheme('Fancy').options[0].flag)\n"
        "print(cw.evaluate('iris', 'Fancy').predictions.correct)",
        env=environment,
    )
    listed = "[('fancy', '1.0.0', ('Fancy',)), ('plain', '1.1.0', ('Plain',))]"
    assert installing.out == f"{listed}\n['Fancy', 'Plain']\n-B\n138.0\n", installing.err
    assert "other people's code" in installing.err
    later = spawn("evaluate", "iris", "-c", "Fancy", "--json", env=environment)
    assert (later.json["correct"], later.err) == (138, "")
    assert sorted(path.name for path in folder.iterdir()) == ["fancy", "plain"]
    assert not list((tmp_path / "tmp").iterdir())


def test_zip_files_install_upgrade_and_go_with_no_network(site, folder):
    both = cli(
        "packages", "install", site[0] / "fancy1.0.0.zip", site[0] / "plain1.0.0.zip", "--json"
    )
    assert versions(both) == {"fancy": "1.0.0", "plain": "1.0.0"}
    assert (
        versions(cli("packages", "install", site[0] / "plain1.1.0.zip", "--json"))["plain"]
        == "1.1.0"
    )
    refused = cli("packages", "remove", "plain")
    assert (refused.code, "fancy needs plain" in refused.err) == (2, True)
    assert "Removed fancy, plain." in cli("packages", "remove", "Fancy", "plain").out
    assert not list(folder.iterdir())


def test_without_a_network_the_message_says_what_to_download(site, folder, closed_port):
    ran = cli("packages", "install", "id3")
    assert ran.code == 2
    assert f"{closed_port}/simpleEducationalLearningSchemes/index.html" in ran.err
    assert "give that file to `classeval packages install`" in ran.err
    alone = cli("packages", "install", site[0] / "fancy1.0.0.zip")
    assert (alone.code, "the zip file of plain" in alone.err) == (2, True)
    assert not list(folder.iterdir())


def test_a_name_that_the_repository_lacks(site, folder):
    ran = cli("packages", "install", "SMOTEE", "--repository", site[1])
    assert (ran.code, "no package called SMOTEE. Did you mean SMOTE" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../../escaped.txt": ""}, "outside its own folder"),
        ({"..\\escaped.txt": ""}, "outside its own folder"),
        ({"Description.props": description("../escaped", "1.0.0")}, "plain PackageName"),
        ({"Description.props": description("plain", "3.0.0", "weka (>=4.0.0)")}, "this is WEKA"),
        ({"Description.props": "PackageName=plain"}, "Version"),
        ({"plain.jar": "text"}, "plain.jar is not a jar"),
        (plain_with("OSName=Plan9"), "is for Plan9, and this is"),
        (plain_with("OSName=Linux,Mac,Windows\nOSArch=vax"), "Windows vax, and this is"),
        (plain_with("JVMVersion=<11"), "needs Java <11"),
        (None, "not a sound zip"),
    ],
)
def test_a_bad_archive_is_refused_and_the_earlier_version_stays(files, cause, site, folder, write):
    cli("packages", "install", site[0] / "plain1.0.0.zip")
    bad = write("bad.zip", "<html>Moved</html>")
    if files:
        zipped(bad, {"Description.props": description("plain", "3.0.0")} | files)
    ran = cli("packages", "install", bad)
    assert (ran.code, cause in ran.err) == (2, True), ran.err
    assert versions(cli("packages", "--json")) == {"plain": "1.0.0"}
    assert not list(bad.parent.rglob("escaped*"))


def rival(folder, entries):
    return zipped(
        folder / "rival.zip", {"Description.props": description("rival", "1.0") + entries}
    )


@pytest.mark.parametrize("is_rival_first", [True, False])
def test_packages_that_preclude_each_other_are_not_both_installed(
    site, folder, tmp_path, is_rival_first
):
    archives = [site[0] / "plain1.0.0.zip", rival(tmp_path, "Precludes=Plain (<1.1.0)")]
    first, second = reversed(archives) if is_rival_first else archives
    assert cli("packages", "install", first).code == 0
    ran = cli("packages", "install", second)
    assert (ran.code, "rival cannot be installed beside plain" in ran.err) == (2, True)
    assert len(list(folder.iterdir())) == 1
    assert cli("packages", "install", site[0] / "plain1.1.0.zip", archives[1]).code == 0


def test_an_upgrade_does_not_break_a_package_that_needs_the_old_version(site, folder, tmp_path):
    needing = rival(tmp_path, "Depends=weka (>=3.7.1), plain (<1.1.0)")
    assert cli("packages", "install", site[0] / "plain1.0.0.zip", needing).code == 0
    ran = cli("packages", "install", site[0] / "plain1.1.0.zip")
    assert (ran.code, "rival needs another version of plain" in ran.err) == (2, True)


@pytest.mark.parametrize("how", ["disabled in the GUI", "withdrawn"])
def test_a_package_that_the_gui_would_not_load_is_not_loaded(site, folder, how):
    cli("packages", "install", site[0] / "fancy1.0.0.zip", site[0] / "plain1.0.0.zip")
    if how == "withdrawn":
        index = folder.parent / "repCache" / "plain"
        index.mkdir(parents=True)
        for version in ("Latest", "1.0.0"):
            (index / f"{version}.props").write_text(f"{description('plain', '1.0.0')}Disabled=true")
    else:
        names = jvm.java("java.util.HashSet")()
        names.add("plain")
        jvm.java("weka.core.SerializationHelper").write(str(folder / "doNotLoad.ser"), names)
    ran = python(
        "import classeval_weka as cw\n"
        "print([package.loaded for package in cw.list_packages().packages])\n"
        "cw.evaluate('iris', 'Plain')"
    )
    assert ran.out == "[False, False]\n", ran.err
    assert "'plain', which is installed but not loaded" in ran.err


def test_a_package_is_checked_also_in_the_session_that_installs_it(folder, tmp_path):
    archive = rival(tmp_path, "DoNotLoadIfFileNotPresent=lib/needed.jar")
    ran = spawn("packages", "install", archive, "--json")
    assert [package["loaded"] for package in ran.json["packages"]] == [False]
    assert "needed.jar" in ran.err


def test_a_missing_package_names_the_command_that_installs_it():
    ran = cli("evaluate", "iris", "-c", "Id3")
    assert "`classeval packages install simpleEducationalLearningSchemes`" in ran.err
    assert "SMOTE" in cli("packages", "list", "--available", "--json").json["available"]["SMOTE"]


version_numbers = st.tuples(*[st.integers(0, 12)] * 3)


@given(version_numbers, version_numbers, version_numbers)
def test_a_range_of_versions(low, found, high):
    low_text, found_text, high_text = (".".join(map(str, v)) for v in (low, found, high))
    (needed,) = requirements(f"weka (>=3.8.0), other (>={low_text}|<{high_text})")
    assert needed.allows(found_text) == (low <= found < high)
    assert Requirement("other").allows(found_text)
