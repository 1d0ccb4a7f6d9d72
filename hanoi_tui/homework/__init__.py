"""Other people's programs: reading their moves, running them, and giving a verdict.

text.py -> records.py -> columns.py -> reader.py -> verdict.py is the way from bytes to a verdict.
"""
