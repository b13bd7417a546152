from units import to_fahrenheit

print(f"Water boils at {to_fahrenheit(100):.0f} F.")
