"""What WEKA prints to Java's stderr, often hundreds of times, is one note."""

import oracle
import pytest
from helpers import cli, data_path

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.support.events import keeping_notes

TOO_HIGH = "WEKA warns: confidence value for pruning too high. Error estimate not modified."


@pytest.mark.parametrize(
    "words",
    [
        ["-c", "J48 -C 0.9"],
        ["-c", "J48 -C 0.9", "--isolate", "--jobs", "2"],
        ["-c", "Bagging -I 3 -num-slots 2 -W J48 -- -C 0.9"],
    ],
)
def test_once_whatever_thread_or_process_fits(words, capfd):
    ran = cli("evaluate", "iris", "--cv", "3", *words)
    assert ran.err.count(TOO_HIGH) == 1
    assert "confidence" not in capfd.readouterr().err


def test_a_warning_that_does_not_call_itself_one():
    only_the_class = ["Remove -R 1-4"]
    with pytest.warns(cw.Note, match="WEKA warns: Cannot build model"):
        cw.evaluate("iris", "OneR", filters=only_the_class)


def test_a_log_and_the_user_s_own_java_are_printed_in_full(capfd):
    system = jvm.java("java.lang.System")
    with keeping_notes() as notes, jvm.java_errors(cw.FitError):
        for step in [*range(8), 7]:
            system.err.println(f"step {step}")
    system.err.println("mine")
    system.err.println("mine")
    printed = capfd.readouterr().err
    assert (notes, printed.count("step"), printed.count("mine")) == ([], 9, 2)


def test_reading_xrff_is_silent(tmp_path, capfd):
    saver = jvm.java("weka.core.converters.XRFFSaver")()
    saver.setInstances(oracle.read(data_path("weather")))
    saver.setFile(jvm.java("java.io.File")(str(tmp_path / "weather.xrff")))
    saver.writeBatch()
    capfd.readouterr()
    assert cli("inspect", tmp_path / "weather.xrff").err + capfd.readouterr().err == ""
