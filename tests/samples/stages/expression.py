from dataclasses import dataclass

@dataclass
class Num:
    value: int
    def evaluate(self):
        return self.value

@dataclass
class BinOp:
    op: str
    left: object
    right: object
    def evaluate(self):
        a = self.left.evaluate()
        b = self.right.evaluate()
        return a + b if self.op == "+" else a * b

e = BinOp("*", BinOp("+", Num(1), Num(2)), BinOp("+", Num(3), BinOp("*", Num(4), Num(5))))
print(e.evaluate())
