"""What a command may load. Each module that is listed here would make it slower to answer."""

import pytest
from helpers import python

from classeval_weka.bridge import classes, settings
from classeval_weka.cli.summaries import SUMMARIES
from classeval_weka.study.registry import BUILT_IN, OTHER_COMMANDS

PROGRAM = """
import sys
from classeval_weka.cli import launch

def main(arguments, main=launch.main):
    status = main({arguments!r})
    print("\\n", *sys.modules)
    return status

launch.main = main
launch.run()
"""
NOT_FOR_AN_EVALUATION = (
    *("scipy.special", "scipy.stats", "scipy.sparse", "scipy.linalg", "numpy.random"),
    *("pandas", "matplotlib", "sklearn", "jinja2", "starlette", "distributed"),
    *("rich.console", "charset_normalizer", "classeval_weka.api", "classeval_weka.web"),
    *("classeval_weka.thesis", "tomllib", "xml.etree"),
)
OURS_NOT_FOR_AN_EVALUATION = (
    *("tuning.tuned", "tuning.grid", "resampling.nested", "study.file_reader"),
    *("study.repeat_texts", "bridge.guard.objects", "bridge.model_files", "bridge.model_graphs"),
    *("learners.saved", "display.writers.latex", "weka_gui", "data.readers.through_weka"),
)


def loaded_by(*arguments):
    ran = python(PROGRAM.format(arguments=arguments))
    assert ran.code == 0, ran.err
    return set(ran.out.splitlines()[-1].split())


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_the_list_of_commands_and_the_version_load_no_command(flag):
    heavy = {"numpy", "pydantic", "jpype", "classeval_weka.questions", "classeval_weka.data"}
    assert not heavy & loaded_by(flag)


def test_each_of_our_commands_has_a_summary_that_fits_its_line():
    assert set(SUMMARIES) == {*BUILT_IN, *OTHER_COMMANDS}
    assert max(map(len, SUMMARIES.values())) <= 62


def test_an_evaluation_loads_no_large_library_and_no_other_question():
    loaded = loaded_by("evaluate", "iris", "-c", "J48")
    assert not loaded.intersection(NOT_FOR_AN_EVALUATION)
    assert not loaded.intersection(f"classeval_weka.{name}" for name in OURS_NOT_FOR_AN_EVALUATION)
    questions = {name.split(".")[2] for name in loaded if "classeval_weka.questions." in name}
    assert questions == {"answers", "evaluate"}


def test_a_short_name_that_is_found_without_the_index_is_the_one_that_the_index_gives(monkeypatch):
    monkeypatch.setattr(classes, "_jars", lambda: [settings.wrapper_folder() / "weka.jar"])
    index = classes.class_index()
    quick = {name: full for name in index if (full := classes._usual_classifier(name))}
    assert {"J48", "SMO", "NaiveBayes", "IBk", "OneR", "Bagging"} <= set(quick)
    for name, full in quick.items():
        of_weka = [each for each in index[name] if classes.is_a(each, classes.CLASSIFIER)]
        assert [each for each in of_weka if ".pmml." not in each] == [full]


def test_sparse_data_loads_no_more_of_numpy_than_it_needs(tmp_path):
    path = tmp_path / "words.arff"
    path.write_text("@relation r\n@attribute w real\n@attribute c {a,b}\n@data\n{0 1}\n{1 b}\n")
    loaded = loaded_by("inspect", str(path))
    assert "scipy.sparse" in loaded
    assert not loaded & {"numpy.f2py.rules", "numpy.testing.overrides"}


def test_a_growing_python_does_not_make_java_collect():
    ran = python("""
import gc
from classeval_weka.bridge import jvm
from classeval_weka.support import collector

collector.hold_back()
beans = jvm.java("java.lang.management.ManagementFactory").getGarbageCollectorMXBeans()
before, kept = sum(bean.getCollectionCount() for bean in beans), []
for _ in range(10):
    kept += [bytearray(1000) for _ in range(10_000)]
    gc.collect()
print(sum(bean.getCollectionCount() for bean in beans) - before)
""")
    assert ran.out.split() == ["0"]
