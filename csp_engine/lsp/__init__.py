"""`csp lsp`: the language server."""
