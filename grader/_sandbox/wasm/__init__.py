"""The host that runs Python in WebAssembly, and counts its instructions. Kits lack it."""
