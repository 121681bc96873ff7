"""What perks and items do beyond changing a number."""
