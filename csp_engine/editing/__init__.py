"""What the playground and the language server share: jobs on a draft, in watched workers."""
