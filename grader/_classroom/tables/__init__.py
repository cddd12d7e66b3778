"""Reading and writing tables, as people and spreadsheets have them."""
