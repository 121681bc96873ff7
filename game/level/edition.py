"""The key `edition`, for the modes whose rules have been corrected since the first release."""

from typing import Annotated

from components.core.edition import LATEST_EDITION
from components.declare import Field
from game.level.model import Default

# Give it the default 1, which is what a level stored without the key was played by.
EditionKey = Annotated[
    int,
    Default(LATEST_EDITION, if_stored=False),
    Field(ge=1, le=LATEST_EDITION, description="The edition of the rules. Leave it out for the latest."),
]
