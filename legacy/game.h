// The demo itself. Both functions need a current fixed-function GL context.
#pragma once

struct View {
    int width = 1592, height = 1173;
    int timeMs = 558460;
    double yawDeg = 0, pitchDeg = 0;
    int steps = 10, splits = 2;
};

void Initialise();
void GameDraw(const View &view);
