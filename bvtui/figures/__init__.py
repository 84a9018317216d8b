"""Each chart as data: a pure function from a result to a Figure of marks. Drawing it is `render`'s job."""
