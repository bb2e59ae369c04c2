"""What a search that has run for a while learns from the rules, and how it goes on."""
