from solution import nearest_first

tour = nearest_first
