// Hides the Windows macros whose names this project uses.
#pragma once

#define NOMINMAX 1
#pragma push_macro("TEXT")
#undef TEXT
#include_next <windows.h>
#undef TEXT
#pragma pop_macro("TEXT")
#undef near
#undef far
