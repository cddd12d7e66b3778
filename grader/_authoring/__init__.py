"""Whatever needs the private part of an assignment: its checks, model and catalogue."""
