# 64-bit Windows, with clang and MinGW's headers and libraries. Static, so that a user needs no
# other DLL.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_RC_COMPILER llvm-rc)
file(GLOB libgcc /usr/lib/gcc/x86_64-w64-mingw32/*-posix)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -fuse-ld=lld -L${libgcc}")
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
set(CMAKE_CXX_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${libgcc}/include/c++ ${libgcc}/include/c++/x86_64-w64-mingw32)

# Where scripts/lib/windows-libraries leaves the libraries.
if(MAKHOS_WINDOWS_LIBRARIES)
    set(ENV{PKG_CONFIG_LIBDIR} ${MAKHOS_WINDOWS_LIBRARIES}/lib/pkgconfig)
    include_directories(SYSTEM ${MAKHOS_WINDOWS_LIBRARIES}/include/headers)
    set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()
