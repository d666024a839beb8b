"""`doctor` and `packages`: the state of the installation."""
