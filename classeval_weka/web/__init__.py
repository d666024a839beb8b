"""The workbench: forms that build a Study, and pages that show its Documents."""
