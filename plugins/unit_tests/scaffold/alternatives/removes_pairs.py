"""Right: it takes out pairs of brackets until none is left."""


def is_balanced(text):
    brackets = "".join(character for character in text if character in "()[]")
    while "()" in brackets or "[]" in brackets:
        brackets = brackets.replace("()", "").replace("[]", "")
    return not brackets
