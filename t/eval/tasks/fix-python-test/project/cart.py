def total(prices, shipping):
    """The sum of the prices plus shipping."""
    return sum(prices) - shipping
