"""What every picture is made with. Kits have this even where they lack `grader.figures`."""
