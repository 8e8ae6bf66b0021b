"""Times the cases that analyses.js writes to standard input. Prints a list of medians [ms]."""

import json
import statistics
import sys
import time

import trebuchet


def time_case(values, analysis, options=None):
    function = getattr(trebuchet, analysis.replace("-", "_"))
    start_time = time.perf_counter()
    if analysis == "shoot" and options:
        function(**values).time_series(**options)
    else:
        function(**values, **(options or {}))
    return 1e3 * (time.perf_counter() - start_time)


plan = json.load(sys.stdin)
medians = [
    statistics.median(time_case(plan["values"], *case) for _ in range(plan["runCount"]))
    for case in plan["cases"]
]
print(json.dumps(medians))
