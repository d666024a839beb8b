"""Theoretical methods: VC bounds, structural risk minimisation, PAC and MDL."""
