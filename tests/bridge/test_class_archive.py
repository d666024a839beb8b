"""The class-data archive: real commands make it and use it, and nothing about it can hurt one."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import python, spawn

from classeval_weka.bridge import jvm, settings
from classeval_weka.bridge.class_archive import archive_options, finish_archive

FIT = """
from classeval_weka.bridge import jvm
print(jvm.java("weka.classifiers.trees.J48")().getMinNumObj(), jvm.system_property("java.vm.info"))
"""


def with_cache(folder, **more):
    return {"env": os.environ | {settings.CACHE_VARIABLE: str(folder), **more}}


def is_shared(**options):
    ran = python(FIT, **options)
    assert (ran.code, ran.err, ran.out.count("\n"), ran.out[:2]) == (0, "", 1, "2 ")
    return "sharing" in ran.out


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A copy of WEKA, and the folder that two commands leave which start at once on that copy."""
    folder = tmp_path_factory.mktemp("archive")
    jar = Path(shutil.copy(settings.weka_jar(), folder))
    options = with_cache(folder / "cache", CLASSEVAL_WEKA_JAR=str(jar))
    with ThreadPoolExecutor() as threads:
        words = ("evaluate", "iris", "-c", "J48", "--json")
        runs = list(threads.map(lambda _: spawn(*words, **options), range(2)))
    assert [(ran.code, ran.err, ran.json["correct"]) for ran in runs] == [(0, "", 144)] * 2
    return jar, folder / "cache"


@pytest.fixture
def copied(made, tmp_path):
    """The options of a process that has a copy of that folder, and the archive in it."""
    cache = shutil.copytree(made[1], tmp_path / "cache")
    return with_cache(cache, CLASSEVAL_WEKA_JAR=str(made[0])), next(cache.glob("*.jsa"))


def test_two_commands_at_once_leave_one_archive_which_the_next_one_uses(made, copied):
    assert [file.suffix for file in made[1].iterdir() if file.suffix != ".lock"] == [".jsa"]
    assert is_shared(**copied[0])


@pytest.mark.parametrize("keeps_its_size", [False, True])
def test_a_damaged_archive_is_replaced_and_other_files_stay(keeps_its_size, copied):
    options, archive = copied
    state = archive.stat()
    os.truncate(archive, state.st_size // 2)
    if keeps_its_size:
        os.truncate(archive, state.st_size)
    os.utime(archive, (state.st_mtime, state.st_mtime))
    (own := archive.with_name("notes.list")).touch()
    os.utime(own, (0, 0))
    assert not is_shared(**options)
    assert is_shared(**options)
    assert len(list(archive.parent.glob("*.jsa"))) == 1
    assert own.exists()


def test_an_archive_that_does_not_suit_the_heap_is_left_out_in_silence(copied):
    copied[0]["env"]["CLASSEVAL_HEAP"] = "40g"
    assert not is_shared(**copied[0])


@pytest.mark.parametrize("changed", [None, "library", "modules", "jar", "archive"])
def test_an_archive_is_not_offered_once_a_file_has_changed(changed, tmp_path, monkeypatch):
    """With a Java whose launcher only writes the file that it is asked for."""
    if os.name != "posix":
        pytest.skip("The stand-in for Java's launcher is a shell script.")
    monkeypatch.setenv(settings.CACHE_VARIABLE, str(tmp_path / "cache"))
    files = {"library": tmp_path / "lib/server/libjvm.so", "modules": tmp_path / "lib/modules"}
    for file in (*files.values(), launcher := tmp_path / "bin/java"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text('#!/bin/sh\necho whole > "${3#*=}"\n')
    launcher.chmod(0o755)
    files["jar"] = Path(shutil.copy(jvm.helper_jar(), tmp_path))

    def offered():
        (option, *_) = archive_options(files["library"], [files["jar"]], [])
        name, _, path = option.partition("=")
        if name == "-XX:DumpLoadedClassList":
            Path(path).write_text("weka/classifiers/AbstractClassifier\n")
            finish_archive()
        return Path(path) if name == "-XX:SharedArchiveFile" else None

    assert offered() is None
    files["archive"] = offered()
    if changed:
        files[changed].write_bytes(files[changed].read_bytes() + b"\n")
    assert (offered() is None) == bool(changed)
    assert offered().read_text() == "whole\n"


def test_a_java_that_cannot_make_an_archive_is_not_asked_again_at_once(tmp_path, monkeypatch):
    monkeypatch.setenv(settings.CACHE_VARIABLE, str(cache := tmp_path / "cache"))
    (library := tmp_path / "lib/server/libjvm.so").parent.mkdir(parents=True)
    library.touch(), (tmp_path / "lib/modules").touch()
    (option,) = archive_options(library, [jvm.helper_jar()], [])
    Path(option.partition("=")[2]).write_text("weka/classifiers/AbstractClassifier\n")
    finish_archive()
    assert archive_options(library, [jvm.helper_jar()], []) == []
    assert {file.suffix for file in cache.iterdir()} - {".lock"} == {".failed"}


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_home_that_cannot_be_written_to_costs_nothing_but_the_archive(tmp_path):
    (home := tmp_path / "home").mkdir(mode=0o555)
    if os.access(home, os.W_OK):
        # Permissions do not bind the administrator, but nobody can make a folder in a file.
        (home := tmp_path / "file").touch()
    options = with_cache("", CLASSEVAL_HOME=str(home / ".classeval"))
    assert not is_shared(**options)
    assert not list(home.rglob("*"))


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
@pytest.mark.parametrize("mode", [0o775, 0o1777])
def test_an_archive_that_others_could_replace_is_not_used(mode, copied):
    options, archive = copied
    archive.parent.chmod(mode)
    assert not is_shared(**options)


def test_it_can_be_turned_off(monkeypatch):
    monkeypatch.setenv(settings.CACHE_VARIABLE, "off")
    assert archive_options(settings.java_library(), [jvm.helper_jar()], []) == []
