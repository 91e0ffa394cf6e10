#pragma once

#include "game.h"
#include "offscreen.h"

// Runs the demo in a GLUT window, as fast as it will go, until Escape.
void RunWindow(const View &opening, Buffers buffers);
