"""How the long runs choose their jobs from the command line."""


def matching(parser, filters, jobs):
    """Return the jobs whose text holds every filter. Within a filter, a comma means 'or'."""
    chosen = [
        job for job in jobs if all(any(word in str(job) for word in x.split(",")) for x in filters)
    ]
    if not chosen:
        parser.error(f"no job matches {' '.join(filters)}")
    return chosen
