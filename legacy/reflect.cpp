#include "reflect.h"

static double getPointNearestDistance(vec3 from, vec3 to, vec3 point) {
    vec3 line = to - from;
    return (line * (from - point)).length() / line.length();
}

static vec3 getNearestPointOnLine(vec3 from, vec3 to, vec3 point) {
    vec3 line = to - from;
    return from + line * (line.dot(point - from) / line.length2());
}

static vec3 bounce(vec3 ray, vec3 normal) { return ray - normal * (2 * ray.dot(normal)); }

bool reflectedPointExists(const Mirror &mirror, vec3 point) {
    if ((point - mirror.centre).length2() < mirror.radius * mirror.radius) return false;
    if (getPointNearestDistance(mirror.eye, point, mirror.centre) >= mirror.radius) return true;
    return (point - mirror.eye).length2() < (mirror.centre - mirror.eye).length2();
}

vec3 getReflectedPointOnSphere(const Mirror &mirror, vec3 point) {
    vec3 nearEnd = mirror.eye;
    vec3 farEnd = getNearestPointOnLine(mirror.eye, point, mirror.centre);
    vec3 spot;
    for (int step = 0; step < mirror.steps; step++) {
        vec3 middle = (nearEnd + farEnd) * 0.5;
        vec3 normal = (middle - mirror.centre).normalise();
        spot = mirror.centre + normal * mirror.radius;

        vec3 ray = spot - mirror.eye;
        double reflected = ray.dot(bounce(ray, normal).normalise());
        double wanted = ray.dot((point - spot).normalise());
        if (reflected == wanted) break;
        (reflected > wanted ? farEnd : nearEnd) = middle;
    }
    return spot;
}

vec3 getReflectedPoint(const Mirror &mirror, vec3 point) {
    vec3 spot = getReflectedPointOnSphere(mirror, point);
    return spot + (spot - mirror.eye).normalise() * (point - spot).length();
}

bool ReflectFloor(const Mirror &mirror, vec3 normal, vec3 &onFloor, vec3 &image) {
    vec3 spot = mirror.centre + normal * mirror.radius;
    vec3 ray = (spot - mirror.eye).normalise();
    vec3 bounced = bounce(ray, normal);
    if (bounced.y >= 0) return false;

    onFloor = spot + bounced * (-spot.y / bounced.y);
    image = spot + ray * (onFloor - spot).length();
    return true;
}
