class HostProblem(Exception):
    """Something that only the host can put right. Its message is one line that says how."""
