"""The launcher, and builders for resources and screenshots."""
