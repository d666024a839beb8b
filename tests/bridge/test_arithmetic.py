"""The name of a JVM's arithmetic."""

import os
import platform

import pytest
from helpers import python

from classeval_weka.bridge.arithmetic import PORTABLE, PORTABLE_OPTIONS, arithmetic

PROGRAM = "from classeval_weka.bridge.arithmetic import arithmetic; print(arithmetic())"


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="a switch of x86")
def test_the_name_is_the_same_in_another_process_unless_that_rounds_otherwise():
    switched = os.environ | {"JAVA_TOOL_OPTIONS": PORTABLE_OPTIONS}
    assert python(PROGRAM, env=switched).out.strip() == PORTABLE
    assert python(PROGRAM).out.strip() == arithmetic() != PORTABLE
