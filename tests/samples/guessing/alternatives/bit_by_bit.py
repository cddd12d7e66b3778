def guess(most, is_at_most):
    below = 0
    for bit in reversed(range((most - 1).bit_length())):
        below += 0 if is_at_most(below + 2**bit) else 2**bit
    return below + 1
