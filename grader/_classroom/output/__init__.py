"""What a run leaves in the class's folder: its record, its pages and its uploads."""
