"""CKY parsing: `normal_form` rewrites a grammar, `chart` fills the table, and `ranking` reads trees out of it."""
