// The demo's vector class: doubles, with * between two vectors as the cross product.
#pragma once

#include <cmath>

struct vec3 {
    double x = 0, y = 0, z = 0;

    vec3 operator+(vec3 v) const { return {x + v.x, y + v.y, z + v.z}; }
    vec3 operator-(vec3 v) const { return {x - v.x, y - v.y, z - v.z}; }
    vec3 operator*(double k) const { return {x * k, y * k, z * k}; }
    vec3 operator*(vec3 v) const { return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x}; }

    double dot(vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    double length2() const { return dot(*this); }
    double length() const { return std::sqrt(length2()); }
    vec3 normalise() const { return *this * (1 / length()); }
};
