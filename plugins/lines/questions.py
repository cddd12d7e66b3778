"""What a student is asked about the line that one edit repairs. None of these gives the edit."""

from grader.translation import phrase

QUESTIONS = {
    "comparison": phrase(
        "Is the comparison on this line the one that you mean? Try it with equal sides."
    ),
    "logic": phrase("Do the parts of this condition combine as you mean them to?"),
    "condition": phrase("Does this condition hold in just the cases that it should?"),
    "truth": phrase("What does this condition make of 0, or of something empty?"),
    "arithmetic": phrase("Work this line out by hand for the failing input. Is it what you mean?"),
    "division": phrase("What type of number does the division on this line give?"),
    "brackets": phrase("In what order does Python work out the parts of this line?"),
    "by_one": phrase("Could a value on this line be off by one?"),
    "number": phrase("Is each number on this line the right one?"),
    "constant": phrase("Is the constant on this line the right one?"),
    "value": phrase("Is this the value that you mean here?"),
    "name": phrase("Is each name on this line the one that you mean?"),
    "order": phrase("Are the things on this line in the right order?"),
    "call": phrase("Does the call on this line do what you expect?"),
    "range": phrase("Does this range start and end where it should?"),
    "slice": phrase("Does this slice take just the items that it should?"),
    "copy": phrase("Does this line share a list, where it needs one of its own?"),
    "assignment": phrase("What should this line do to the value that was there before?"),
    "unused": phrase("What becomes of the value that this line works out?"),
    "return": phrase("What does the caller get from this line?"),
    "ending": phrase("What does the function return when it gets past this line?"),
    "leaving": phrase("After this line, where should the code go on?"),
    "branch": phrase("When, and how often, should this block run?"),
    "indentation": phrase("Which block does this line belong in?"),
    "sequence": phrase("Does this line run at the right moment?"),
    "needless": phrase("What does this line do to the failing input, and should it?"),
    "scope": phrase("Which variables does this function share with the code around it?"),
    "undo": phrase("After this line, is everything as it was before the choice was made?"),
    "empty": phrase("From here on, what does your code do with an input that is empty, or zero?"),
}
