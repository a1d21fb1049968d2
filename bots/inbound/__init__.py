"""A message comes in: whom it is for, what it says, who may ask, and catching up."""
