// The batcher's peer: the driver's own glBegin, given the triangles of ratios/batcher.rs.
#include <GL/gl.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "../legacy/offscreen.h"

int main(int argc, char **argv) {
    if (argc != 3) return std::fputs("usage: glbegin VERTICES FRAMES\n", stderr), 2;
    int count = std::atoi(argv[1]), frames = std::atoi(argv[2]);
    OpenOffscreen({});
    SizeOffscreen(256, 256);

    std::vector<double> vertexNs;
    for (int frame = 0; frame < frames; frame++) {
        auto start = std::chrono::steady_clock::now();
        glBegin(GL_TRIANGLES);
        for (int triangle = 0; triangle < count / 3; triangle++) {
            float s = (triangle & 255) / 256.0f, t = (triangle >> 8 & 255) / 256.0f;
            for (int corner = 0; corner < 3; corner++) {
                float u = s + (corner == 1) / 256.0f, v = t + (corner == 2) / 256.0f;
                glColor4f(u, v, 0.5f, 1);
                glTexCoord2f(u, v);
                glVertex3f(2 * u - 1, 2 * v - 1, 0);
            }
        }
        glEnd();
        std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
        vertexNs.push_back(took.count() / count);
        glFinish();
    }
    std::sort(vertexNs.begin(), vertexNs.end());
    std::printf("{\"vertex_ns\": %.3f}\n", vertexNs[frames / 2]);
}
