// Stands for Wacom's header in Qt's build: Wine's, with the macros that it takes from Wine's other headers.
#pragma once

#define API WINAPI
#define WINELIB_NAME_AW(name) name##W
#define DECL_WINELIB_TYPE_AW(type) typedef type##W type;
#include "/usr/include/wine/wine/windows/wintab.h"
