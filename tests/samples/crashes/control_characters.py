class Loud:
    def __repr__(self):
        return "two\nlines\t\x1b[2J\x00"

def walk(text, at, loud):
	if at == len(text):	# tabs all the way
		return loud
	print(text[at], "\x1b[1mbold\r\b\u2028", end="\t")
	return walk(text, at + 1, loud)

walk("a\t\n\x1b\x00\x85\ud800\u202e", 0, Loud())
walk({0: "\n", "\n": 1}.keys().__class__.__name__[:2], 0, {"\x1b": "\r"})
