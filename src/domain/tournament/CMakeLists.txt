# LEMON's matching is a C++ template, so one file here is C++. Only its headers are used.
makhos_layer(tournament USES room opening SOURCES matching.cc)
set_target_properties(tournament PROPERTIES CXX_STANDARD 14 CXX_VISIBILITY_PRESET hidden)
