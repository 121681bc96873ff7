"""Images and sounds, with the code that makes them."""
