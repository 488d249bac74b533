"""HTTP: routes, schemas, output formats and errors."""
