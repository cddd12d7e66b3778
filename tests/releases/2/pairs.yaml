extends: ./pairs
languages: {python: 2, cpp: 1}
