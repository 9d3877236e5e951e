"""What compiled code is made of: the JIT options, records with named fields, bit sets and random streams."""
