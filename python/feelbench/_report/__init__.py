"""`feelbench report`: runs experiments, judges claims by them, and writes it all up."""
