"""The caller cannot use what you print. How can you gather the values, and hand them back?"""


def pre_order(tree):
    if tree is not None:
        print(tree[1])
        pre_order(tree[0])
        pre_order(tree[2])
