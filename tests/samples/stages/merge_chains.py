class Node:
    def __init__(self, data, next=None):
        self.data = data
        self.next = next

def merge(a, b):
    if a is None:
        return b
    if b is None:
        return a
    if a.data <= b.data:
        a.next = merge(a.next, b)
        return a
    b.next = merge(a, b.next)
    return b

def main():
    x = Node(1, Node(4, Node(7)))
    y = Node(2, Node(3, Node(9)))
    m = merge(x, y)
    while m:
        print(m.data, end=" ")
        m = m.next

main()
