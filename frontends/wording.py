"""Figures in words, for any frontend."""


def clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def amount(value: float, *, money: bool, places: int = 0) -> str:
    places = 2 if money and places else places
    sign = "−" if round(value, places) < 0 else ""
    return f"{sign}{'$' * money}{abs(value):,.{places}f}"
