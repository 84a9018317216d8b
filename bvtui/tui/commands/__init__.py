"""What keys and clicks do: functions that change the session, and never touch a widget."""
