"""Why a run converges, or why it never will."""
