from cart import total

assert total([10, 20], 5) == 35
print("ok")
