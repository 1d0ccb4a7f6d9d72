import random
class Node:
    def __init__(self, key):
        self.key = key
        self.left = self.right = None
def insert(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
    else:
        node.right = insert(node.right, key)
    return node
root = None
random.seed(1)
for k in random.sample(range(1000), 300):
    root = insert(root, k)
