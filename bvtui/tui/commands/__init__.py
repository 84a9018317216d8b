"""What keys and clicks do: functions that change the session. They know nothing of widgets."""
