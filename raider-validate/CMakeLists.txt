raider_library(validate)
# valijson is all templates, and takes twice as long at -O2.
raider_optimize(-O1 validator.cpp)
target_link_libraries(validate PUBLIC regex)
raider_program(raider-validate main.cpp LINK validate)
