class 節:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right

class Link:
    def __init__(self, value, next=None):
        self.value, self.next = value, next

def size(node):
    return 0 if node is None else size(node.left) + 1 + size(node.right)

def length(link):
    return 1 + length(link.next) if link else 0

size(節("根っこ" * 9, 節("a\nb", 節(""), 節("\x1b[31m")), 節("\t", None, 節("❤️"))))
length(Link("一\n", Link("\x07", Link("", Link("二" * 50)))))
