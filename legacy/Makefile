CXXFLAGS ?= -O2 -Wall -Wextra
SOURCES = main.cpp game.cpp reflect.cpp window.cpp offscreen.cpp

ifneq (,$(findstring mingw,$(shell $(CXX) -dumpmachine)))
DEMO ?= demo.exe
LIBS = -static-libgcc -static-libstdc++ -lfreeglut -lopengl32 -lgdi32
else
DEMO ?= demo
LIBS = -lglut -lEGL -lGL
endif

$(DEMO): $(SOURCES) $(wildcard *.h)
	$(CXX) -std=c++17 $(CPPFLAGS) $(CXXFLAGS) $(SOURCES) -o $@ $(LDFLAGS) $(LIBS)

clean:
	$(RM) demo demo.exe

.PHONY: clean
