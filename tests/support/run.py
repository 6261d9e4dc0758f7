"""Run one test file for CTest. From tests/: python3 -m support.run app/test_hook.py [NAME...]"""

import importlib
import sys
import unittest
from pathlib import Path

SKIPPED = 77


def main() -> int:
    module = importlib.import_module(".".join(Path(sys.argv[1]).with_suffix("").parts))
    result = unittest.main(module, argv=sys.argv[1:], exit=False, verbosity=2).result
    if not result.wasSuccessful():
        return 1
    if result.testsRun > len(result.skipped):
        return 0
    return SKIPPED if result.skipped else 1


if __name__ == "__main__":
    sys.exit(main())
