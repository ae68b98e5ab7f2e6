"""`make test-docs` names the folder that plain `make test` leaves out."""

collect_ignore = ["walkthroughs"]
