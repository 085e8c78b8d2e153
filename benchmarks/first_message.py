"""What loading each provider's client adds to the first chat message. It has no target."""

import subprocess
import sys
from statistics import median

MEASURE = """
import resource, sys, time
from pathlib import Path
import coscribe.app
from coscribe.providers.choice import choose_provider
from coscribe.providers.presets import Choice

def used():
    return time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024

before = used()
choice = Choice(kind=sys.argv[1], url="http://127.0.0.1:9/v1", model="any")
choose_provider(choice.settings("key"), Path())
print(*(after - start for after, start in zip(used(), before)))
"""


def measured(kind):
    printed = subprocess.check_output([sys.executable, "-c", MEASURE, kind], text=True)
    return [float(figure) for figure in printed.split()]


if __name__ == "__main__":
    for kind in ("compatible", "mistral", "openai", "anthropic"):
        seconds, megabytes = map(median, zip(*(measured(kind) for _ in range(3)), strict=True))
        print(f"{kind}: {seconds:.2f} s of processor, {megabytes:.0f} MB")
