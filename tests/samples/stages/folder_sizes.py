fs = {"docs": {"cv.pdf": 120, "notes": {"a.txt": 4, "b.txt": 6}},
      "music": {"song.mp3": 300},
      "todo.txt": 2}

def total_size(entry):
    if isinstance(entry, int):
        return entry
    return sum(total_size(child) for child in entry.values())

print(total_size(fs))
