import subprocess
import sys

KERNEL = """
from nlpstudio.core.kernels import kernel

@kernel
def total(numbers):
    found = 0
    for number in numbers:
        found += number
    return found
"""
PROGRAM = """
import sys
sys.path.append(sys.argv[1])
import numpy as np
from summing import total
print(total(np.arange(4)), "numba.np.arraymath" in sys.modules, total(np.ones(int(sys.argv[2]), sys.argv[3])))
"""


def test_a_cached_kernel_runs_without_the_compiler_which_still_starts_when_needed(write):
    """If this fails with a new numba, check `_QuickCache` against its `Cache.load_overload`."""
    folder = write("summing.py", KERNEL).parent

    def output(*arguments):
        program = [sys.executable, "-c", f"import sys; sys.modules['scipy'] = None{PROGRAM}", folder, *arguments]
        return subprocess.run(program, capture_output=True, check=True, text=True).stdout.split()

    assert output("2", "int64") == ["6", "True", "2"]
    assert output("3", "float32") == ["6", "False", "3.0"]
