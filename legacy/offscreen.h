// A fixed-function context that draws into memory. Failures throw std::runtime_error.
#pragma once

#include <vector>

struct Buffers {
    int colourBits = 24, depthBits = 16;
};

// Opens the context: EGL with no display on Linux, a hidden window on Windows.
void OpenOffscreen(Buffers buffers);

// Gives it a framebuffer of this size. Needed before the first frame.
void SizeOffscreen(int width, int height);

// The picture as RGB rows, top first.
std::vector<unsigned char> ReadOffscreen();
