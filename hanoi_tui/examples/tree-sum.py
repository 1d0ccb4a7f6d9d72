def total(node):
    if node is None:
        return 0
    return node.key + total(node.left) + total(node.right)


class Node:
    def __init__(self, key, left=None, right=None):
        self.key = key
        self.left = left
        self.right = right


root = Node(8, Node(3, Node(1), Node(6)), Node(12, Node(9), Node(14)))
print(total(root))
