raider_program(raider-hook main.cpp INTO libexec/raider)
