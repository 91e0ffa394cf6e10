// The scene and its five passes, at the original's costs: a glBegin for every shape, and every
// corner searched for again by each triangle that has it.
#include "game.h"

#include <GL/gl.h>

#include <initializer_list>
#include <vector>

#include "reflect.h"

namespace {

const double PI = 3.14159265358979323846;
const int MESH = 16;
const double TEXTURES_PER_UNIT = 0.1;

struct Colour {
    double r, g, b;
    Colour darker() const { return {0.8 * r, 0.8 * g, 0.8 * b}; }
    Colour lighter() const { return {0.8 * r + 0.2, 0.8 * g + 0.2, 0.8 * b + 0.2}; }
};

const Colour RED = {0.8, 0, 0}, BLUE = {0.3, 0.6, 0.9}, GREEN = {0, 0.6, 0}, FLOOR = {0.7, 0.7, 0.7};

// Clockwise from outside: top, bottom, +x, -x, +z, -z.
const vec3 FACES[6][4] = {
    {{-1, 1, -1}, {1, 1, -1}, {1, 1, 1}, {-1, 1, 1}},
    {{-1, -1, 1}, {1, -1, 1}, {1, -1, -1}, {-1, -1, -1}},
    {{1, 1, 1}, {1, 1, -1}, {1, -1, -1}, {1, -1, 1}},
    {{-1, 1, -1}, {-1, 1, 1}, {-1, -1, 1}, {-1, -1, -1}},
    {{-1, 1, 1}, {1, 1, 1}, {1, -1, 1}, {-1, -1, 1}},
    {{1, 1, -1}, {-1, 1, -1}, {-1, -1, -1}, {1, -1, -1}},
};

vec3 sphereTable[MESH + 1][MESH + 1];
GLuint floorTexture;
Mirror mirror;
int splits;

void Vertex(vec3 v) { glVertex3d(v.x, v.y, v.z); }
void SetColour(Colour c) { glColor3d(c.r, c.g, c.b); }
void SetFaceColour(int face, Colour c) { SetColour(face < 2 ? c.lighter() : face < 4 ? c : c.darker()); }
void SetBallColour(int i, int j) { SetColour((i + j) % 2 ? Colour{1, 1, 1} : Colour{1, 0, 0}); }

void FloorVertex(vec3 onFloor, vec3 drawnAt) {
    glTexCoord2f(onFloor.x * TEXTURES_PER_UNIT, onFloor.z * TEXTURES_PER_UNIT);
    Vertex(drawnAt);
}

void Triangle(vec3 a, vec3 b, vec3 c) {
    glBegin(GL_TRIANGLES);
    for (vec3 corner : {a, b, c}) Vertex(corner);
    glEnd();
}

void Quad(vec3 a, vec3 b, vec3 c, vec3 d) {
    glBegin(GL_QUADS);
    for (vec3 corner : {a, b, c, d}) Vertex(corner);
    glEnd();
}

void Cube(vec3 centre, double half, Colour colour) {
    for (int face = 0; face < 6; face++) {
        auto corner = [&](int k) { return centre + FACES[face][k] * half; };
        SetFaceColour(face, colour);
        Quad(corner(0), corner(1), corner(2), corner(3));
    }
}

void Sphere(vec3 centre, double radius, bool checked) {
    auto corner = [&](int i, int j) { return centre + sphereTable[i][j] * radius; };
    for (int j = 0; j < MESH; j++) {
        for (int i = 0; i < MESH; i++) {
            if (checked) SetBallColour(i, j);
            Quad(corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1));
        }
    }
}

void ReflectedTriangle(vec3 a, vec3 b, vec3 c) {
    for (vec3 corner : {a, b, c}) {
        if (!reflectedPointExists(mirror, corner)) return;
    }
    Triangle(getReflectedPoint(mirror, a), getReflectedPoint(mirror, b), getReflectedPoint(mirror, c));
}

void ReflectedQuad(vec3 a, vec3 b, vec3 c, vec3 d) {
    ReflectedTriangle(a, b, c);
    ReflectedTriangle(c, d, a);
}

// Calls `each` on the four quarters of a quad, whose new corners `between` makes.
template <class Between, class Each>
void Quarters(vec3 a, vec3 b, vec3 c, vec3 d, Between between, Each each) {
    vec3 top = between(a, b), right = between(b, c), bottom = between(c, d), left = between(d, a);
    vec3 middle = between(a, c);
    each(a, top, middle, left);
    each(top, b, right, middle);
    each(middle, right, c, bottom);
    each(left, middle, bottom, d);
}

void SubdividedReflectedQuad(vec3 a, vec3 b, vec3 c, vec3 d, int level) {
    if (level == 0) return ReflectedQuad(a, b, c, d);
    Quarters(
        a, b, c, d, [](vec3 p, vec3 q) { return (p + q) * 0.5; },
        [=](vec3 p, vec3 q, vec3 r, vec3 s) { SubdividedReflectedQuad(p, q, r, s, level - 1); });
}

void ReflectedCube(vec3 centre, double half, Colour colour) {
    for (int face = 0; face < 6; face++) {
        // Negated offsets turn the block inside out, and the mirror turns it back.
        auto corner = [&](int k) { return centre - FACES[face][k] * half; };
        SetFaceColour(face, colour);
        SubdividedReflectedQuad(corner(0), corner(1), corner(2), corner(3), splits);
    }
}

void ReflectedSphere(vec3 centre, double radius) {
    auto corner = [&](int i, int j) { return centre + sphereTable[i][j] * radius; };
    for (int j = 0; j < MESH; j++) {
        for (int i = 0; i < MESH; i++) {
            SetBallColour(i, j);
            ReflectedQuad(corner(i, j), corner(i, j + 1), corner(i + 1, j + 1), corner(i + 1, j));
        }
    }
}

void SphereQuadSubdivide(vec3 a, vec3 b, vec3 c, vec3 d, int level) {
    vec3 normals[4] = {a, b, c, d}, onFloor[4], images[4];
    int hits = 0;
    for (int k = 0; k < 4; k++) hits += ReflectFloor(mirror, normals[k], onFloor[k], images[k]);

    if (level == 0 && hits == 4) {
        // These quads are bent, and GL_QUADS would leave the diagonal to the driver.
        glBegin(GL_TRIANGLES);
        for (int k : {0, 1, 2, 2, 3, 0}) FloorVertex(onFloor[k], images[k]);
        glEnd();
    } else if (level > 0 && hits > 0) {
        Quarters(
            a, b, c, d, [](vec3 p, vec3 q) { return ((p + q) * 0.5).normalise(); },
            [=](vec3 p, vec3 q, vec3 r, vec3 s) { SphereQuadSubdivide(p, q, r, s, level - 1); });
    }
}

vec3 SphereNormal(int i, int j) { return sphereTable[i][j] * -1.0; }

void SphereFloorReflection() {
    glEnable(GL_TEXTURE_2D);
    SetColour(FLOOR);
    for (int j = 0; j < MESH; j++) {
        for (int i = 0; i < MESH; i++) {
            SphereQuadSubdivide(SphereNormal(i, j + 1), SphereNormal(i + 1, j + 1), SphereNormal(i + 1, j),
                                SphereNormal(i, j), splits);
        }
    }
    glDisable(GL_TEXTURE_2D);
}

// Mesa interpolates |z| from the vertices for fog, which blackens a floor that reaches behind the
// eye. So the part behind is cut off, well short of the near plane.
void FloorPiece(vec3 forward, std::initializer_list<vec3> corners) {
    auto ahead = [&](vec3 p) { return (p - mirror.eye).dot(forward) - 0.5; };
    glBegin(GL_TRIANGLE_FAN);
    vec3 from = *(corners.end() - 1);
    for (vec3 to : corners) {
        if ((ahead(from) >= 0) != (ahead(to) >= 0)) {
            vec3 cut = from + (to - from) * (ahead(from) / (ahead(from) - ahead(to)));
            FloorVertex(cut, cut);
        }
        if (ahead(to) >= 0) FloorVertex(to, to);
        from = to;
    }
    glEnd();
}

// The middle is a piece of its own. In one triangle 1000 units long, the driver's rounding shifts
// the texture by enough to show in 16-bit colour.
void Floor(vec3 forward) {
    const vec3 corner[4] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}};
    const double INNER = 50, OUTER = 500;
    glEnable(GL_TEXTURE_2D);
    SetColour(FLOOR);
    FloorPiece(forward, {corner[0] * INNER, corner[1] * INNER, corner[2] * INNER, corner[3] * INNER});
    for (int k = 0; k < 4; k++) {
        vec3 from = corner[k], to = corner[(k + 1) % 4];
        FloorPiece(forward, {from * OUTER, to * OUTER, to * INNER, from * INNER});
    }
    glDisable(GL_TEXTURE_2D);
}

vec3 getViewPoint(const View &view) {
    double yaw = view.yawDeg * PI / 180, pitch = view.pitchDeg * PI / 180;
    return {-15 * std::cos(pitch) * std::sin(yaw), 4 + 15 * std::sin(pitch), 15 * std::cos(pitch) * std::cos(yaw)};
}

void SetCamera(const View &view) {
    double top = std::tan(PI / 6), right = top * view.width / view.height;
    glViewport(0, 0, view.width, view.height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-right, right, -top, top, 1, 30000);

    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslated(0, 0, -15);
    glRotated(view.pitchDeg, 1, 0, 0);
    glRotated(view.yawDeg, 0, 1, 0);
    glTranslated(0, -4, 0);
}

}  // namespace

void Initialise() {
    for (int i = 0; i <= MESH; i++) {
        for (int j = 0; j <= MESH; j++) {
            double down = j * PI / MESH, round = i * 2 * PI / MESH;
            sphereTable[i][j] = {std::sin(down) * std::sin(round), std::cos(down), std::sin(down) * std::cos(round)};
        }
    }

    std::vector<GLubyte> texels;
    for (int texel = 0; texel < 256 * 256; texel++) texels.insert(texels.end(), 3, (texel % 256) ^ (texel / 256));
    glGenTextures(1, &floorTexture);
    glBindTexture(GL_TEXTURE_2D, floorTexture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 256, 256, 0, GL_RGB, GL_UNSIGNED_BYTE, texels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);

    const GLfloat black[4] = {0, 0, 0, 1};
    glFogfv(GL_FOG_COLOR, black);
    glFogi(GL_FOG_MODE, GL_LINEAR);
    glFogf(GL_FOG_START, 25);
    glFogf(GL_FOG_END, 50);

    glClearColor(0, 0, 0, 1);
    glFrontFace(GL_CW);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (GLenum feature : {GL_FOG, GL_DEPTH_TEST, GL_CULL_FACE}) glEnable(feature);
}

void GameDraw(const View &view) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    SetCamera(view);

    auto swing = [&](double halfPeriodMs) { return std::sin(view.timeMs * 3.14159 / halfPeriodMs); };
    double mx = 4.3 * swing(7516), my = 4.3 * swing(4351), mz = 4.3 * swing(6892);
    vec3 red = {-4, 4 + mx, mz}, blue = {-4, 5.5 + mx, mz}, green = {4, 4 + my, mx}, ball = {mx, 4 + mz, 5};
    mirror = {getViewPoint(view), {0, 4 + 1.5 * swing(6000), 0}, 2, view.steps};
    splits = view.splits;

    // 1. The reflected objects.
    ReflectedCube(red, 1, RED);
    ReflectedCube(blue, 0.5, BLUE);
    ReflectedCube(green, 1.5, GREEN);
    ReflectedSphere(ball, 1.5);

    // 2. The reflected floor.
    SphereFloorReflection();

    // 3. The glass, whose depth seals the reflections in.
    glEnable(GL_BLEND);
    glColor4d(1, 1, 1, 0.25);
    Sphere(mirror.centre, mirror.radius, false);
    glDisable(GL_BLEND);

    // 4. The real objects.
    Cube(red, 1, RED);
    Cube(blue, 0.5, BLUE);
    Cube(green, 1.5, GREEN);
    Sphere(ball, 1.5, true);

    // 5. The real floor.
    Floor((vec3{0, 4, 0} - mirror.eye).normalise());
}
