"""Work spread over any `concurrent.futures` executor.

A *job* is what all the tasks of one call share, such as a puzzle. It is packed once (`packing`),
and a worker keeps it between tasks (`worker`). A `Crew` submits tasks and survives lost workers.
`searching` cuts one search into tasks, and `ordering` turns a stream of items into tasks.

To spread a search over processes of this machine:

    with LocalPool(jobs) as pool:  # from `csp_engine.parallel.pools`; it starts on first use
        search = spread_over(pool, new_search(model, ...), most)  # from `csp_engine.api.starting`
        ...  # `next` or `count`, as for any search, and then `close`

With an objective, the optimum is found in this process, and only its ties are spread.
"""
