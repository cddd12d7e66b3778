"""The author's side: a model in Java, signatures, starters and the catalogue. Kits lack it."""
