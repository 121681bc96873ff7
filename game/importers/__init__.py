"""Turning the files of other tools into levels."""
