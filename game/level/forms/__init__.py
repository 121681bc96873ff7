"""Forms: how each declared type is written in JSON. The loader, the schema and the reference all follow them.

No validation library reads a level, because one pass must report every fault in a designer's words,
follow inherited values back to their files, and still run the checks across keys whose own values
are sound.
"""

from game.level.forms.base import Form
from game.level.forms.declarations import form_of, record_form, record_keys

__all__ = ["Form", "form_of", "record_form", "record_keys"]
