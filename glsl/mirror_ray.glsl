// The eye's ray through this pixel, and its bounce off the sphere: `Mirror::hit`, for a pixel.

uniform vec3 u_eye_to_centre;
uniform float u_radius;
in vec3 v_from_eye;

struct Bounce {
    vec3 ray;       // unit, from the eye
    float to_glass; // how far the ray goes
    vec3 normal;    // unit, at the spot
    vec3 onward;    // unit, from the glass
};

Bounce bounce_off_mirror() {
    vec3 ray = normalize(v_from_eye);
    float along = dot(u_eye_to_centre, ray);
    vec3 miss = ray * along - u_eye_to_centre;
    float half_chord = sqrt(max(u_radius * u_radius - dot(miss, miss), 0.0));
    vec3 normal = (miss - ray * half_chord) / u_radius;
    return Bounce(ray, along - half_chord, normal, reflect(ray, normal));
}
