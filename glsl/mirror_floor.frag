// The floor in the mirror, exactly: `Mirror::floor_seen`, for every pixel.

uniform vec3 u_centre;
uniform vec3 u_forward; // the camera's
uniform float u_tiles_per_unit;
uniform float u_tint;

void main() {
    Bounce bounce = bounce_off_mirror();
    vec3 spot = u_centre + bounce.normal * u_radius;
    // A ray that is level or rises is given a floor so far off that the fog takes it.
    float to_floor = spot.y / max(-bounce.onward.y, 1e-3);
    vec2 on_floor = spot.xz + bounce.onward.xz * to_floor;

    float depth = (bounce.to_glass + to_floor) * dot(bounce.ray, u_forward);
    float clarity = clamp(fog_clarity(-depth), 0.0, 1.0);
    float grey = floor_pattern(on_floor * u_tiles_per_unit) * u_tint * clarity;
    frag_colour = vec4(grey, grey, grey, 1.0);
}
