"""Other people's programs: reading their moves, running them, and giving a verdict.

From bytes to a verdict: text, records, shapes, columns, sorter, reader, following, verdict.
From a program to a verdict: sandbox, child/, deeds, intent, program.
"""
