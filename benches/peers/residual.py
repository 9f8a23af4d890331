"""Times the token games whose components are found, and a table that shares its work, as run.py does.

    python3 benches/peers/residual.py

Set RESIDUAL_PEER to time a program beside them. It is called as `PEER cram 5 7` or `PEER kayles 3 31`,
and the first word that it prints is the nim-value.
"""

import os
import sys

from own_games import compare, python
from run import best, cost, heading, row

NIM_VALUES = {"cram 5x7": "1", "cram 5x8": "1", "kayles 3x31": "2", "queens 12": "0"}
BESIDE_PEER = ["cram 5x7", "kayles 3x31"]
ALONE = ["tree 200", "philosophers 20"]

if __name__ == "__main__":
    os.environ["RAYON_NUM_THREADS"] = "2"
    heading("job", "playcount", "peer", "ratio")
    for job, value in NIM_VALUES.items():
        mine, beside = python("residual_jobs.py", *job.split()), ("", "")
        answers = {mine.opening.strip()}
        if job in BESIDE_PEER and (peer := os.environ.get("RESIDUAL_PEER")):
            other = best(peer, *job.replace("x", " ").split())
            answers.add(other.opening.split()[0])
            beside = (cost(other), f"**{other.seconds / mine.seconds:.3g}**")
        if answers != {value}:
            sys.exit(f"{job}: the value is {value}, and not all of {answers}")
        row(f"`{job}`", cost(mine), *beside)
    for job in ALONE:
        row(f"`{job}`", cost(python("residual_jobs.py", *job.split())), "", "")
    table, cached = (python("residual_jobs.py", it, "30") for it in ("chomp_table", "chomp_cached"))
    compare("chomp_table 30", table, cached)
