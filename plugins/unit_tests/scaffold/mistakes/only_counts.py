"""You count the brackets, but their order matters too. Which one must be closed next?"""


def is_balanced(text):
    return text.count("(") == text.count(")") and text.count("[") == text.count("]")
