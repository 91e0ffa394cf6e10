#include "window.h"

#include <GL/freeglut.h>

#include <algorithm>
#include <string>

static View view;
static int openingMs, pointerX, pointerY;

static void Draw() {
    view.timeMs = int(unsigned(openingMs) + unsigned(glutGet(GLUT_ELAPSED_TIME)));
    view.width = std::max(1, glutGet(GLUT_WINDOW_WIDTH));
    view.height = std::max(1, glutGet(GLUT_WINDOW_HEIGHT));
    GameDraw(view);
    glutSwapBuffers();
}

static void Press(int, int, int x, int y) {
    pointerX = x;
    pointerY = y;
}

static void Drag(int x, int y) {
    double degreesPerPixel = 0.2 * View().width / view.width;
    view.yawDeg += (x - pointerX) * degreesPerPixel;
    view.pitchDeg += (y - pointerY) * degreesPerPixel;
    Press(0, 0, x, y);
}

static void Key(unsigned char key, int, int) {
    const unsigned char ESCAPE = 27;
    if (key == ESCAPE) glutLeaveMainLoop();
}

void RunWindow(const View &opening, Buffers buffers) {
    view = opening;
    openingMs = opening.timeMs;

    int argc = 0;
    glutInit(&argc, nullptr);
    std::string channel = buffers.colourBits == 16 ? "5" : "8";
    std::string format = "rgb double red>=" + channel + " depth>=" + std::to_string(buffers.depthBits);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH);
    glutInitDisplayString(format.c_str());
    glutInitWindowSize(view.width, view.height);
    glutCreateWindow("Reflective sphere (C++ reconstruction)");

    Initialise();
    glutDisplayFunc(Draw);
    glutIdleFunc(glutPostRedisplay);
    glutMouseFunc(Press);
    glutMotionFunc(Drag);
    glutKeyboardFunc(Key);
    glutMainLoop();
}
