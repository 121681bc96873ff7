"""Packs: several levels and their files, as a folder with `pack.json` or a zip of one."""
