raider_library(acp_front)
target_link_libraries(acp_front PUBLIC acp)
# Looking up a host's name needs the shared C library.
raider_program(raider-acp main.cpp DYNAMIC LINK acp_front)
