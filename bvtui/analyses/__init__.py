"""The questions bvtui answers, each a job from settings to a report. World or table, they read the same."""
