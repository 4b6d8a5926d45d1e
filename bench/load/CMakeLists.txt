add_executable(rooms-load main.c network.c matches.c audit.c fatal.c)
makhos_link(rooms-load command entities room os)
