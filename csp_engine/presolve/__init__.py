"""Reasoning about a whole network at once, for a search that has stalled.

It reads the network as linear rows and gives back lemmas. All that it concludes is worked out in
exact integers. Nothing here is imported until some search needs it.
"""
