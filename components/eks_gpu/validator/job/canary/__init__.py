"""Has one node started for a validation that finds none, and lets it go afterwards."""
