"""Each setting, declared once: its flag, form row, TOML key, check and line in the manual all follow from that."""
