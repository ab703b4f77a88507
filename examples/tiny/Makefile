CFLAGS ?= -O2

libtiny.so: tiny.c tiny.h
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -pthread -shared -Wl,-soname,libtiny.so tiny.c -o $@
