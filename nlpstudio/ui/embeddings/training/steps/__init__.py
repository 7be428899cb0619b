"""The picture and the working of a toy run."""
