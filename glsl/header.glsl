// Comes before every shader, so that one text serves GLSL 330 core, 300 es and 100.
// Shaders are written with `in`, `out` and `texture`, and set `frag_colour`.

#if defined(GL_ES) && defined(FRAGMENT_STAGE)
    #if __VERSION__ >= 300 || defined(GL_FRAGMENT_PRECISION_HIGH)
        precision highp float;
        precision highp sampler2D; // or texels come back as half floats
    #else
        precision mediump float;
    #endif
#endif

#if __VERSION__ >= 300
    #define textureCube texture
    #ifdef FRAGMENT_STAGE
        out vec4 frag_colour;
    #endif
#elif defined(FRAGMENT_STAGE)
    #define flat
    #define in varying
    #define texture texture2D
    #define frag_colour gl_FragColor
#else
    #define flat
    #define in attribute
    #define out varying
#endif
