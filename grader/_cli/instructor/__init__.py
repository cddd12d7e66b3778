"""The commands for instructors and authors, which kits leave out."""
