raider_library(checkpoint)
target_link_libraries(checkpoint PRIVATE digest)
raider_program(raider-checkpoint main.cpp LINK checkpoint)
