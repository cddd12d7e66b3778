"""What any program needs: errors, files, YAML."""
