// Where a mirror sphere shows things. No GL here.
#pragma once

#include "vec3.h"

struct Mirror {
    vec3 eye, centre;
    double radius;
    int steps;
};

// False for a point inside the sphere or hidden behind it.
bool reflectedPointExists(const Mirror &mirror, vec3 point);

// The spot on the glass where the eye sees `point`, by bisection.
vec3 getReflectedPointOnSphere(const Mirror &mirror, vec3 point);

// Where to draw `point`: behind that spot, as far from the eye as its light travelled.
vec3 getReflectedPoint(const Mirror &mirror, vec3 point);

// What the spot with this normal shows of the floor, and where to draw it. False for the sky.
bool ReflectFloor(const Mirror &mirror, vec3 normal, vec3 &onFloor, vec3 &image);
