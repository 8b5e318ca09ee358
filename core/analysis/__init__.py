"""Why a net did what it did, and what else it could do."""
