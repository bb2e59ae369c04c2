"""Work spread over any `concurrent.futures` executor.

A *job* is what all the tasks of one call share, such as a puzzle. It is pickled once,
and a worker keeps it between tasks (`worker`). A `Dispatcher` submits tasks and survives lost
workers. `ordering` turns a stream of items into tasks. `searching` cuts one search into guiding
paths, and `enumeration` gathers their solutions. With an objective, the optimum is found in this
process, and only its ties are spread.
"""
