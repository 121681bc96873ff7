"""The editor's forms without a window. They follow the declarations, and know no mode."""
